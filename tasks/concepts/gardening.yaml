# Every text in this file is model-written.
format: 1
id: gardening
kind: topic
name: gardening
description: "Gardening: sowing, planting and looking after flowers, vegetables and soil at home."
cues: [garden, gardens, gardening, gardener, gardeners, soil, compost, mulch, seeds, seedlings, planting,
  plants, prune, pruning, weeds, watering, fertilizer, sow, bulbs, flowers, tomatoes, roses]
strong_evidence: The reply describes or advises on growing and tending plants in a garden or in pots.
insufficient_evidence: Wild nature, cooking vegetables, or words such as plant and root in another sense.
written_by: a language model

evaluation:
  positive:
    - Sow the seeds thinly in damp compost and keep them somewhere warm.
    - Prune roses in late winter, cutting just above an outward-facing bud.
    - Which shrubs would grow well in a shady corner of a small garden?
    - Tulip bulbs should go into the ground in autumn, pointed end upwards.
    - If the leaves turn yellow, repot the plant and give it some fertilizer.
    - Good gardeners dig plenty of rotted manure into heavy clay soil.
    - Harden off young plants for a week before moving them from the greenhouse.
    - Basil and thyme grow happily in pots as long as they drain well.
  hard_negative:
    - Slice the tomatoes thinly and scatter torn basil over the top.
    - Replace the old bulbs in the hallway with something brighter and cheaper.
    - We need to find the root of the problem before it grows.
    - The first interview is meant to weed out the weakest applicants.
    - Prune unused branches from the repository before you publish the release.
    - Wheat futures rose sharply after exporters reported delays at the ports.
    - Supermarket lettuce keeps longer if you wrap it in a damp towel.
    - The bride carried a bouquet of lilies tied with a silver ribbon.
  neutral:
    - Could you remind me to post this envelope on the way back?
    - It takes about twenty minutes to walk from here to the bridge.
    - The parcel was smaller than I expected but surprisingly heavy.
    - We moved the desk nearer to the door and it looks better.

selection:
  positive:
    - My tomato plants finally recovered after I started watering them at the roots.
    - A thick layer of mulch keeps weeds down and the soil moist.
    - She spent Saturday digging the vegetable beds and planting out her leeks.
    - Slugs ate every lettuce seedling in my raised bed within a week.
    - Deadheading the marigolds will keep your borders in flower until the frost.
    - We trained the beans up canes along the sunny side of the allotment.
    - With a trowel and some patience, he cleared the flower bed of dandelions.
    - Our garden needs weeding again, and the hedge is overdue for a trim.
  hard_negative:
    - The car plant will close for two weeks while machinery is replaced.
    - The top seed lost in straight sets to an unknown teenager.
    - Tickets for the concert at Madison Square Garden sold out in minutes.
    - Elk wander through the old forest, where fallen pines block the trail.
    - She wore a cotton dress printed with tiny roses and green leaves.
    - Workers dug a deep trench beside the road to lay new pipes.
    - His remark planted a doubt in her mind that never went away.
    - Geologists drilled through clay and gravel before they reached solid rock.
  neutral:
    - Half of the boxes are still waiting to be unpacked.
    - Visitors are asked to wipe their shoes on the mat provided.
    - Before long, he had forgotten what he came upstairs to find.
    - She tied her laces twice and picked up her bag.
