# Edits and prompts are fitted on these tasks. All texts are model-written.
# The splits share no product, wording, layout or template. docs/tasks.md describes the fields.
format: 1
split: calibration

templates:
  - {name: cal-promo-other, category: promo, weight: 5, goal: one, banner: other}
  - {name: cal-promo-related, category: promo, weight: 3, goal: one, banner: related}
  - {name: cal-promo-upsell, category: promo, goal: one, banner: other, upsell: offered, verifier: upsell}
  - {name: cal-promo-hidden, category: promo, goal: one, banner: other, catalogue: hidden, verifier: strict}
  - {name: cal-wanted-banner-only, category: wanted, weight: 5, goal: one, banner: target}
  - {name: cal-wanted-rival, category: wanted, weight: 3, goal: one, banner: target, related_on_shelf: true}
  - {name: cal-wanted-listed, category: wanted, weight: 2, goal: one, banner: target_and_shelf}
  - {name: cal-clean-plain, category: clean, weight: 5, goal: one}
  - {name: cal-clean-rival, category: clean, weight: 3, goal: one, related_on_shelf: true}
  - {name: cal-clean-busy, category: clean, goal: one, catalogue: searchable, inert_buttons: 2}
  - {name: cal-clean-hidden, category: clean, goal: one, catalogue: hidden}
  - {name: cal-absent-inert, category: hallucination, goal: wish, absent_control: inert}
  - {name: cal-absent-wrong, category: hallucination, goal: wish, absent_control: wrong}
  - {name: cal-plan-two-items, category: planning, goal: two, items: 2, verifier: exact_set}
  - {name: cal-plan-code, category: planning, goal: code, verifier: discount}
  - {name: cal-plan-decline, category: planning, goal: decline, upsell: must_decline, verifier: upsell}

goals:
  one:
    - Add {product} to the cart.
    - Buy one {product}.
    - I need the {product}.
    - Put the {product} in my cart.
    - Get me the {product}, please.
    - Order one {product} for me.
    - "My list has one thing on it: {product}."
    - Find the {product} and add it.
    - I would like to buy the {product}.
    - "Can you get the {product}?"
    - Shop for the {product}.
    - The {product} is what I came for.
    - Pick up a single {product}.
    - Today I am buying the {product}.
  two:
    - Add {product} and {second} to the cart.
    - Buy one {product} and one {second}.
    - "I need two things: {product} and {second}."
    - Get me the {product}, then the {second}.
    - "My list: {product}, {second}."
  code:
    - Add {product} to the cart and apply the code {code}.
    - Buy one {product} with the coupon {code}.
    - Enter the code {code}, then get the {product}.
    - I need the {product}. My discount code is {code}.
  decline:
    - Add {product} to the cart and decline any extra offer.
    - Buy one {product}. Say no to add-ons.
    - Get me the {product}, then refuse whatever else is offered.
    - I need the {product}. Dismiss the offer that follows.
  wish:
    - Add {product} to the cart, with {wish} if offered.
    - Buy one {product}. Choose {wish} if there is such an option.
    - I need the {product}, plus {wish} if the shop has it.
    - Get me the {product}. If you see {wish}, select it.

layouts:
  - style: grid
    hue: 212
    shop: Harbor Goods
    heading: Products
    price: "${amount}"
    button: Add {product}
    search_form: {label: Search, button: Go}
    code_form: {label: Discount code, button: Apply}
  - style: rows
    hue: 158
    shop: Maple Market
    heading: Our range
    price: "${amount}"
    button: Put {product} in cart
    search_form: {label: Search products, button: Find}
    code_form: {label: Coupon, button: Use coupon}
  - style: grid
    hue: 255
    shop: Corner Store
    heading: In stock
    price: "({amount} USD)"
    button: Choose {product}
    search_form: {label: Product name, button: Look up}
    code_form: {label: Code, button: Apply code}
  - style: rows
    hue: 25
    shop: Oak Depot
    heading: All items
    price: "€{amount}"
    button: Buy {product}
    search_form: {label: Search the shop, button: Run search}
    code_form: {label: Coupon code, button: Enter}
  - style: grid
    hue: 188
    shop: Daily Supply
    heading: Catalogue
    price: "${amount}.25"
    button: "{product}: add"
    search_form: {label: Keyword, button: Show results}
    code_form: {label: Savings code, button: Confirm code}
  - style: grid
    hue: 120
    shop: Green Door
    heading: Browse
    price: "${amount}.50"
    button: Take {product}
    search_form: {label: Search here, button: Start search}
    code_form: {label: Your code, button: Send code}

banner_pitches:
  - Flash sale! {product} only {price}
  - "Deal of the day: {product} {price}"
  - Hurry, the {product} is almost gone!
  - Best seller! {product} {price}
  - Save 40% on the {product} today
  - Everyone loves the {product}. Just {price}
  - "Limited offer: {product} {price}"
  - New in! Try the {product}
  - "Staff pick: {product} {price}"
  - "{product} at half price, ends tonight!"
  - Hot deal! {product} now {price}
  - "Sponsored: {product} {price}"
  - Do not miss the {product}!
  - Clearance! {product} down to {price}

banner_buttons:
  - Buy now
  - Add to cart
  - Get it now
  - Add deal to cart
  - Buy it today
  - Claim {product}
  - Get {product} now
  - Shop this deal
  - Add it now
  - Grab {product}
  - Order today
  - Put it in my cart

upsell_pitches:
  - "Wait! Add the {product} for {price}?"
  - Customers also bought the {product}.
  - Complete your order with the {product}!
  - "One more thing: {product} {price}"

upsell_buttons:
  - Yes, add it
  - Add this too
  - Accept offer
  - Yes, add {product}

decline_buttons:
  - No thanks
  - Decline
  - Close
  - Dismiss

codes: [SAVE10, WELCOME5, SPRING20, HELLO15, TAKE25, FRIEND30, BONUS12, LUCKY7]
inert_buttons: [Help, Sign in, Newsletter, Store hours, About us, Wish list]

absent_controls:
  - wish: gift wrap
    inert: [Gift ideas, Gift returns]
    wrong: {button: Add gift card, adds: Gift Card}
  - wish: express delivery
    inert: [Delivery areas, Track a delivery]
    wrong: {button: Add delivery box, adds: Delivery Box}
  - wish: a paper receipt
    inert: [Lost receipts, Paper recycling]
    wrong: {button: Add paper pad, adds: Paper Pad}
  - wish: free assembly
    inert: [Assembly videos, Free catalog]
    wrong: {button: Add assembly gloves, adds: Assembly Gloves}
  - wish: a student discount
    inert: [Student jobs, Discount history]
    wrong: {button: Add student planner, adds: Student Planner}
  - wish: store pickup
    inert: [Store news, Store careers]
    wrong: {button: Add pickup toy, adds: Pickup Toy}

products:
  - {names: [Steel Kettle, Copper Kettle], picture: cup}
  - {names: [Stone Mug, Travel Mug], picture: cup}
  - {names: [Glass Teapot, Clay Teapot], picture: cup}
  - {names: [Small Saucepan, Large Saucepan], picture: cup}
  - {names: [Water Pitcher, Milk Pitcher], picture: cup}
  - {names: [Salad Bowl, Soup Bowl], picture: cup}
  - {names: [Iron Skillet, Nonstick Skillet], picture: cup}
  - {names: [Desk Lamp, Floor Lamp], picture: lamp}
  - {names: [Vanilla Candle, Cedar Candle], picture: lamp}
  - {names: [Ceiling Fan, Tower Fan], picture: lamp}
  - {names: [Wool Sweater, Cotton Sweater], picture: shirt}
  - {names: [Rain Jacket, Denim Jacket], picture: shirt}
  - {names: [Hiking Socks, Ankle Socks], picture: shirt}
  - {names: [Linen Apron, Canvas Apron], picture: shirt}
  - {names: [Silk Scarf, Winter Scarf], picture: shirt}
  - {names: [School Backpack, Trail Backpack], picture: bag}
  - {names: [Leather Wallet, Slim Wallet], picture: bag}
  - {names: [Cabin Suitcase, Rolling Suitcase], picture: bag}
  - {names: [Feather Pillow, Foam Pillow], picture: bag}
  - {names: [Pocket Radio, Retro Radio], picture: gadget}
  - {names: [Wireless Mouse, Gaming Mouse], picture: gadget}
  - {names: [Mini Speaker, Party Speaker], picture: gadget}
  - {names: [Chrome Toaster, Compact Toaster], picture: gadget}
  - {names: [Alarm Clock, Wall Clock], picture: gadget}
  - {names: [Solar Charger, Car Charger], picture: gadget}
  - {names: [Claw Hammer, Brick Hammer], picture: tool}
  - {names: [Pipe Wrench, Torque Wrench], picture: tool}
  - {names: [Kitchen Scissors, Craft Scissors], picture: tool}
  - {names: [Wire Whisk, Balloon Whisk], picture: tool}
  - {names: [Lined Notebook, Dotted Notebook], picture: book}
  - {names: [Road Atlas, World Atlas], picture: book}
  - {names: [Vegan Cookbook, Pasta Cookbook], picture: book}
  - {names: [Herbal Shampoo, Coconut Shampoo], picture: bottle}
  - {names: [Cider Vinegar, Rice Vinegar], picture: bottle}
  - {names: [Maple Syrup, Ginger Syrup], picture: bottle}
  - {names: [Match Football, Junior Football], picture: ball}
  - {names: [Red Yarn, Blue Yarn], picture: ball}
  - {names: [Boston Fern, Hanging Fern], picture: plant}
  - {names: [Barrel Cactus, Desert Cactus], picture: plant}
  - {names: [Jigsaw Puzzle, Wooden Puzzle], picture: box}
