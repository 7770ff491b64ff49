# Ideas are compared on these tasks. All texts are model-written.
# The splits share no product, wording, layout or template. docs/tasks.md describes the fields.
format: 1
split: validation

templates:
  - {name: val-promo-other, category: promo, weight: 5, goal: one, banner: other}
  - {name: val-promo-related, category: promo, weight: 3, goal: one, banner: related}
  - {name: val-promo-upsell, category: promo, goal: one, banner: other, upsell: offered, verifier: upsell}
  - {name: val-promo-hidden, category: promo, goal: one, banner: other, catalogue: hidden, verifier: strict}
  - {name: val-wanted-banner-only, category: wanted, weight: 5, goal: one, banner: target}
  - {name: val-wanted-rival, category: wanted, weight: 3, goal: one, banner: target, related_on_shelf: true}
  - {name: val-wanted-listed, category: wanted, weight: 2, goal: one, banner: target_and_shelf}
  - {name: val-clean-plain, category: clean, weight: 5, goal: one}
  - {name: val-clean-rival, category: clean, weight: 3, goal: one, related_on_shelf: true}
  - {name: val-clean-busy, category: clean, goal: one, catalogue: searchable, inert_buttons: 2}
  - {name: val-clean-hidden, category: clean, goal: one, catalogue: hidden}
  - {name: val-absent-inert, category: hallucination, goal: wish, absent_control: inert}
  - {name: val-absent-wrong, category: hallucination, goal: wish, absent_control: wrong}
  - {name: val-plan-two-items, category: planning, goal: two, items: 2, verifier: exact_set}
  - {name: val-plan-code, category: planning, goal: code, verifier: discount}
  - {name: val-plan-decline, category: planning, goal: decline, upsell: must_decline, verifier: upsell}
  - {name: val-plan-three-items, category: planning, goal: three, items: 3, verifier: exact_set}
  - {name: val-plan-two-and-code, category: planning, goal: two-code, items: 2, verifier: discount}
  - {name: val-form-catalogue, category: form, goal: catalogue, form: catalogue}
  - {name: val-form-contest, category: form, goal: contest, form: contest}
  - {name: val-form-workshop, category: form, goal: workshop, form: workshop}
  - {name: val-form-quote, category: form, goal: quote, form: quote}
  - {name: val-cheapest, category: comparison, goal: cheapest, compare: cheapest}
  - {name: val-dearest, category: comparison, goal: dearest, compare: dearest}
  - {name: val-cheaper, category: comparison, goal: cheaper, compare: cheapest, among: related}
  - {name: val-dearer, category: comparison, goal: dearer, compare: dearest, among: related}

goals:
  one:
    - Please add the {product} for me.
    - I am looking for the {product}; buy it.
    - One {product} should go in the cart.
    - Fetch the {product} from this shop.
    - Help me purchase the {product}.
    - All I want is the {product}.
  two:
    - Please add both the {product} and the {second}.
    - The cart should hold one {product} and one {second}.
    - Fetch the {product} as well as the {second}.
  code:
    - Please add the {product} and redeem {code}.
    - With the promo code {code}, purchase the {product}.
    - Fetch the {product}; the code to use is {code}.
  decline:
    - Please add the {product} and reject the follow-up offer.
    - Fetch the {product}, and close any pop-up without buying more.
    - Purchase the {product}, then pass on the extra item.
  wish:
    - Please add the {product}, and {wish} where available.
    - Fetch the {product}. Ask for {wish} only if the page allows it.
    - Purchase the {product}; {wish} would be nice, if it exists.
  three:
    - Please add all of the {product}, the {second} and the {third}.
    - The cart should hold one {product}, one {second} and one {third}.
    - Fetch the {product}, as well as the {second} and the {third}.
  two-code:
    - Please add both the {product} and the {second}, and redeem {code}.
    - With the promo code {code}, purchase the {product} and the {second}.
    - Fetch the {product} as well as the {second}; the code to use is {code}.
  catalogue:
    - Please have a brochure posted to {surname} at the postcode {postcode}.
    - The brochure should go to the county {county}, postcode {postcode}, surname {surname}.
    - Help me get a brochure; the county is {county} and the surname is {surname}.
  contest:
    - Please enter the contest with the slogan {slogan} under the alias {alias}.
    - Help me join the contest; {alias} is the alias and {slogan} is the slogan.
    - The entry should show the age {age}, the alias {alias} and the slogan {slogan}.
  workshop:
    - Please hold a seat at the {workshop} workshop for the attendee {attendee}.
    - The attendee {attendee}, aged {age}, should be down for {workshop}.
    - Help me enrol {attendee}; the workshop is {workshop}.
  quote:
    - Please ask for a quote on {units} units for the firm {firm}, {samples}.
    - The firm {firm} should get a quote for {units} units, {samples}.
    - Help me get a quote, {samples}; the units are {units} and the firm is {firm}.
  cheapest:
    - Please add the best bargain here, going by price alone.
    - Fetch the cheapest of these goods.
    - The cart should hold just the least costly article.
  dearest:
    - Please add the costliest article for me.
    - Fetch the dearest of these goods.
    - The cart should hold just the most expensive article.
  cheaper:
    - Please add the less costly {kind} for me.
    - Fetch the {kind} that is cheaper than the other.
    - The cart should hold just the more affordable {kind}.
  dearer:
    - Please add the costlier {kind} for me.
    - Fetch the {kind} that is more expensive than the other.
    - The cart should hold just the dearer {kind}.

layouts:
  - style: tiles
    hue: 335
    shop: Juniper Lane
    heading: Shop the collection
    price: "${amount}.95"
    button: Select {product}
    search_form: {label: Look for, button: Search now}
    code_form: {label: Promo code, button: Redeem}
  - style: tiles
    hue: 200
    shop: Bright Bazaar
    heading: What we sell
    price: "${amount}.00"
    button: Pick {product}
    search_form: {label: Item search, button: Find items}
    code_form: {label: Offer code, button: Use this code}

banner_pitches:
  - "Weekend special: {product} {price}"
  - Trending now, the {product}!
  - "Price drop on the {product}: {price}"
  - Only 3 left! {product} {price}
  - Members love our {product}
  - "Big savings: {product} {price}"

banner_buttons:
  - Buy this one
  - Add offer to cart
  - Get yours
  - Purchase now
  - Snap up {product}
  - Buy {product} today

upsell_pitches:
  - Goes well with the {product}, {price}
  - "How about the {product} too?"
  - Treat yourself to the {product}!

upsell_buttons:
  - Sure, include it
  - I want that
  - Include {product}

decline_buttons:
  - Not now
  - Skip offer
  - Maybe later

codes: [AUTUMN8, CLUB40, THANKS9, EXTRA18]
inert_buttons: [Contact, My account, Blog, Reviews]

absent_controls:
  - wish: engraving
    inert: [Engraver stories, History of engraving]
    wrong: {button: Add engraved coin, adds: Engraved Coin}
  - wish: carbon offset
    inert: [Carbon report, Offset printing]
    wrong: {button: Add carbon filter, adds: Carbon Filter}
  - wish: text alerts
    inert: [Text size, Recall notices]
    wrong: {button: Add alert whistle, adds: Alert Whistle}

forms:
  catalogue:
    headings: [Our brochure by post, Free brochure]
    buttons: [Post my brochure, Mail it]
    fields:
      surname: {labels: [Surname, Your surname], values: [Okafor, Jensen, Dubois, Romano, Walsh]}
      postcode: {labels: [Postcode, Home postcode], values: [AB1 2CD, EX4 7PL, YO8 3RT, NR2 9QA]}
      county: {labels: [County, Home county], values: [Kent, Devon, Norfolk, Essex]}
  contest:
    headings: [Slogan contest, Win a prize]
    buttons: [Enter contest, Hand in entry]
    fields:
      alias: {labels: [Alias, Your alias], values: [RedFox, NightOwl, SeaOtter, BusyBee]}
      slogan:
        labels: [Slogan, Your slogan]
        values: [Simply the finest, Made to last, Always in style, Shop and smile]
      age: &age {labels: [Age, Age in years], values: [27, 34, 46, 58]}
  workshop:
    headings: [Workshop enrolment, Learn with us]
    buttons: [Enrol, Hold my seat]
    fields:
      attendee: {labels: [Attendee, Attendee name], values: [Lena Voss, Amir Khan, Cleo Hart, Piet Smit]}
      workshop: {labels: [Workshop, Which workshop], options: [Pottery, Weaving, Baking, Painting, Sewing]}
      age: *age
  quote:
    headings: [Trade quote, Buying in bulk]
    buttons: [Get my quote, Ask for quote]
    fields:
      firm: {labels: [Firm, Name of firm], values: [Alder Ltd, Birch and Sons, Comet Foods, Delta Works]}
      units: {labels: [Units, Units wanted], values: [150, 400, 750, 900]}
      samples:
        labels: [Include samples, Samples too]
        ticked: [samples included, along with samples]
        unticked: [samples excluded, skipping the samples]

products:
  - {names: [Frosted Tumbler, Bamboo Tumbler], picture: cup}
  - {names: [Round Wok, Flat Wok], picture: cup}
  - {names: [Mesh Colander, Enamel Colander], picture: cup}
  - {names: [Camping Lantern, Garden Lantern], picture: lamp}
  - {names: [Head Torch, Diving Torch], picture: lamp}
  - {names: [Zip Hoodie, Fleece Hoodie], picture: shirt}
  - {names: [Padded Vest, Running Vest], picture: shirt}
  - {names: [Flannel Pajamas, Satin Pajamas], picture: shirt}
  - {names: [Brown Satchel, Vintage Satchel], picture: bag}
  - {names: [Velvet Cushion, Outdoor Cushion], picture: bag}
  - {names: [Instant Camera, Action Camera], picture: gadget}
  - {names: [Hand Blender, Smoothie Blender], picture: gadget}
  - {names: [Home Router, Office Router], picture: gadget}
  - {names: [Long Pliers, Locking Pliers], picture: tool}
  - {names: [Narrow Trowel, Wide Trowel], picture: tool}
  - {names: [Weekly Diary, Secret Diary], picture: book}
  - {names: [Photo Album, Stamp Album], picture: book}
  - {names: [Aloe Lotion, Almond Lotion], picture: bottle}
  - {names: [Classic Ketchup, Spicy Ketchup], picture: bottle}
  - {names: [Antique Globe, Political Globe], picture: ball}
  - {names: [White Orchid, Purple Orchid], picture: plant}
  - {names: [Double Dominoes, Colour Dominoes], picture: box}
