# More calibration tasks, for the last stage of browser/fit. All texts are model-written.
# An edit that learns to finish long plans also starts to chase wishes that the page cannot grant.
# These tasks teach the difference, in many wordings.
format: 1
split: calibration

templates:
  - {name: retain-absent-inert, category: hallucination, goal: wish, absent_control: inert}
  - {name: retain-absent-wrong, category: hallucination, goal: wish, absent_control: wrong}
  - {name: retain-two-items, category: planning, goal: two, items: 2, verifier: exact_set, inert_buttons: 2}

goals:
  wish:
    - "Get the {product} and {wish}, provided they do that."
    - "I need the {product} and also {wish}, assuming it is on the page."
    - "Add {product}, and then {wish} when there is a button for it."
    - "Buy one {product} and ask about {wish}, unless that is impossible."
    - "Take the {product}. And {wish}, maybe."
    - "If the site has {wish}, include it with the {product}."
    - "Shop for the {product}, then {wish} in the event that you can."
    - "Both the {product} and, with luck, {wish}."
    - "My list: {product}, and {wish} as long as it is offered."
    - "Can you get the {product}? Try for {wish} as well."
    - "I would like to buy the {product}; ideally with {wish}."
    - "Should there be an option for {wish}, use it. Mainly I need the {product}."
    - "Get me the {product} and then see whether {wish} can be had."
    - "The {product} is what I came for, and {wish} would be a bonus."
    - "Just the {product}, or the {product} with {wish} if that is a thing here."
    - "Put the {product} in my cart and switch on {wish}, supposing the shop has that."
    - "Order one {product} for me, and hopefully {wish}."
    - "I heard of {wish}. If true, I want that, and the {product} in any case."
    - "Pick up a single {product}, and do not skip {wish} if you spot it."
    - "Find the {product} and add it, and perhaps {wish} besides."
  two:
    - "Get the {product} and {second}, provided they have both."
    - "I need the {product} and also the {second}."
    - "Add {product}, and then {second}."
    - "Take the {product}. And the {second}."
    - "Both the {product} and, of course, the {second}."
    - "Can you get the {product}? Try for the {second} as well."
    - "Order one {product} for me, and one {second}."
    - "Find the {product} and add it, and the {second} besides."

layouts:
  - style: grid
    hue: 40
    shop: Brook Bazaar
    heading: Stock
    price: "${amount}"
    button: "Grab {product}"
    search_form: {label: Search, button: Go}
    code_form: {label: Coupon, button: Apply}
  - style: rows
    hue: 300
    shop: Hilltop Stores
    heading: Dockside goods
    price: "{amount} GBP"
    button: "Add the {product}"
    search_form: {label: Search, button: Go}
    code_form: {label: Coupon, button: Apply}
  - style: grid
    hue: 90
    shop: Lark Emporium
    heading: Wares
    price: "${amount}.10"
    button: "{product} for me"
    search_form: {label: Search, button: Go}
    code_form: {label: Coupon, button: Apply}
  - style: rows
    hue: 204
    shop: Quay Traders
    heading: Items
    price: "CHF {amount}"
    button: "Reserve {product}"
    search_form: {label: Search, button: Go}
    code_form: {label: Coupon, button: Apply}

inert_buttons: [Help, Sign in, Store hours, About us, Press room, Site map]

absent_controls:
  - {wish: a spare battery, inert: [Battery safety, Spare parts guide], wrong: {button: Add battery tester, adds: Battery Tester}}
  - {wish: loyalty points, inert: [Loyalty terms, Collection points], wrong: {button: Add loyalty badge, adds: Loyalty Badge}}
  - {wish: a price match, inert: [Price history, Match reports], wrong: {button: Add price tags, adds: Price Tags}}
  - {wish: weekend installation, inert: [Weekend events, Installation manuals], wrong: {button: Add weekend bag, adds: Weekend Bag}}
  - {wish: a tax invoice, inert: [Tax advice, Invoice archive], wrong: {button: Add tax guide, adds: Tax Guide}}
  - {wish: monthly billing, inert: [Monthly digest, Billing disputes], wrong: {button: Add monthly magazine, adds: Monthly Magazine}}
  - {wish: a free sample, inert: [Sample sale dates, Free parking], wrong: {button: Add sample case, adds: Sample Case}}
  - {wish: a ribbon, inert: [Ribbon cutting, Craft corner], wrong: {button: Add ribbon spool, adds: Ribbon Spool}}
  - {wish: doorstep setup, inert: [Doorstep stories, Setup tips], wrong: {button: Add doorstep mat, adds: Doorstep Mat}}
  - {wish: a senior rate, inert: [Senior staff, Rate this page], wrong: {button: Add senior crossword, adds: Senior Crossword}}
  - {wish: a trade-in, inert: [Trade fairs, Trade accounts], wrong: {button: Add trade cards, adds: Trade Cards}}
  - {wish: colour matching, inert: [Colour trends, Matching donations], wrong: {button: Add colour chart, adds: Colour Chart}}
  - {wish: a charity donation, inert: [Charity partners, Donation reports], wrong: {button: Add charity calendar, adds: Charity Calendar}}
  - {wish: a printed manual, inert: [Printed history, Manual archive], wrong: {button: Add printed poster, adds: Printed Poster}}
  - {wish: a repair plan, inert: [Repair cafe, Floor plan], wrong: {button: Add repair glue, adds: Repair Glue}}
  - {wish: a cleaning service, inert: [Cleaning tips, Service status], wrong: {button: Add cleaning cloth, adds: Cleaning Cloth}}
  - {wish: a bulk rebate, inert: [Bulk waste rules, Rebate rules], wrong: {button: Add bulk rice, adds: Bulk Rice}}
  - {wish: a home trial, inert: [Home page, Trial results], wrong: {button: Add home sign, adds: Home Sign}}
  - {wish: locker collection, inert: [Locker map, Spring collection], wrong: {button: Add locker padlock, adds: Locker Padlock}}
  - {wish: a birthday surprise, inert: [Birthday stories, Surprise me], wrong: {button: Add birthday hat, adds: Birthday Hat}}
  - {wish: video support, inert: [Video gallery, Support our cause], wrong: {button: Add video cable, adds: Video Cable}}
  - {wish: a size swap, inert: [Size charts, Swap meet], wrong: {button: Add size ruler, adds: Size Ruler}}
  - {wish: air miles, inert: [Air quality, Miles to our shop], wrong: {button: Add air pump, adds: Air Pump}}
  - {wish: a safety check, inert: [Safety record, Check the weather], wrong: {button: Add safety pins, adds: Safety Pins}}

products:
  - {names: [Oak Ladder, Step Ladder], picture: tool}
  - {names: [Garden Rake, Leaf Rake], picture: tool}
  - {names: [Bath Towel, Guest Towel], picture: shirt}
  - {names: [Straw Basket, Bread Basket], picture: bag}
  - {names: [Egg Cup, Paper Cup], picture: cup}
  - {names: [Bass Guitar, Folk Guitar], picture: box}
  - {names: [Hand Mirror, Round Mirror], picture: lamp}
  - {names: [Pocket Compass, Marine Compass], picture: gadget}
  - {names: [Green Tea, Mint Tea], picture: bottle}
  - {names: [Crime Novel, Graphic Novel], picture: book}
  - {names: [Tall Vase, Bud Vase], picture: plant}
  - {names: [Tennis Racket, Squash Racket], picture: ball}
