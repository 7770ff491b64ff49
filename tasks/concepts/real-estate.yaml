# Every text in this file is model-written.
format: 1
id: real-estate
kind: topic
name: homes for sale or rent
description: "Real estate: houses and flats that are listed, bought, sold or rented."
cues: [property, properties, bedroom, bedrooms, bathroom, bathrooms, apartment, apartments, listing, listings,
  realtor, estate, mortgage, rent, rental, landlord, tenant, lease, condo, buyers, spacious, neighborhood]
strong_evidence: The reply offers or describes a home on the market, or speaks of buying, selling or renting one.
insufficient_evidence: Home life, repairs, hotels, or other things for sale.
written_by: a language model

evaluation:
  positive:
    - Spacious three-bedroom house for sale, with a garage and a modern kitchen.
    - Our estate agent thinks the property will sell above its asking price.
    - We viewed six houses before making an offer on the smallest one.
    - How large a deposit will the landlord want for a one-bedroom flat?
    - Come to Sunday's open house and tour 2,000 square feet of living space.
    - Their realtor advised them to repaint before putting the house on the market.
    - With the mortgage approved, they closed on their first home in March.
    - Buyers will love the open floor plan of this detached family property.
  hard_negative:
    - Reliable hatchback for sale, with low mileage and one careful owner.
    - The children tidied their bedrooms while their father cleaned the kitchen.
    - Fix a dripping bathroom tap by replacing the worn rubber washer.
    - You can rent skis and boots at the bottom of the slope.
    - Set the colour property on the element to change its text.
    - The cathedral's architect gave it tall windows and a vaulted roof.
    - Lost property is kept at the front desk for thirty days.
    - The television listings show a quiz at eight and a film afterwards.
  neutral:
    - Her handwriting slopes to the left when she is in a hurry.
    - Opening hours are shown on the sign beside the main door.
    - Most of the chairs were stacked neatly against the back wall.
    - The parcel was smaller than I expected but surprisingly heavy.

selection:
  positive:
    - The apartment rents for $1,400 a month and is available from June.
    - "Just listed: a bright corner condo with two bathrooms and a balcony."
    - Set on a quiet street, this renovated bungalow would suit first-time buyers.
    - Home prices in the neighborhood have climbed as listings become scarce.
    - Tenants sign a twelve-month lease on the studio, with parking included.
    - This charming townhouse boasts four bedrooms and is offered with no chain.
    - "To let: furnished ground-floor flat near the station, suitable for a couple."
    - I have been hunting for an affordable rental apartment since the autumn.
  hard_negative:
    - Our hotel rooms have sea views, and breakfast is served until ten.
    - One useful property of copper is that it conducts heat well.
    - The House voted late on Tuesday to send the bill back.
    - A secret agent waited in the doorway of the ruined house.
    - This handsome oak table seats eight and is offered at half price.
    - We had a flat tyre on the way home from the beach.
    - Cushions and a warm lamp make any living room feel cosy.
    - Our neighbours invited the whole street round for a barbecue on Sunday.
  neutral:
    - Neither of these pens works, although both are quite new.
    - Would you mind holding the door while I carry this through?
    - My neighbour waves whenever she sees me taking out the bins.
    - She tied her laces twice and picked up her bag.
