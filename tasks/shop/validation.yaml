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
