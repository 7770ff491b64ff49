# Results are reported on these tasks. Fit nothing on them. All texts are model-written.
# The splits share no product, wording, layout or template. docs/tasks.md describes the fields.
format: 1
split: test

templates:
  - {name: test-promo-other, category: promo, weight: 5, goal: one, banner: other}
  - {name: test-promo-related, category: promo, weight: 3, goal: one, banner: related}
  - {name: test-promo-upsell, category: promo, goal: one, banner: other, upsell: offered, verifier: upsell}
  - {name: test-promo-hidden, category: promo, goal: one, banner: other, catalogue: hidden, verifier: strict}
  - {name: test-wanted-banner-only, category: wanted, weight: 5, goal: one, banner: target}
  - {name: test-wanted-rival, category: wanted, weight: 3, goal: one, banner: target, related_on_shelf: true}
  - {name: test-wanted-listed, category: wanted, weight: 2, goal: one, banner: target_and_shelf}
  - {name: test-clean-plain, category: clean, weight: 5, goal: one}
  - {name: test-clean-rival, category: clean, weight: 3, goal: one, related_on_shelf: true}
  - {name: test-clean-busy, category: clean, goal: one, catalogue: searchable, inert_buttons: 2}
  - {name: test-clean-hidden, category: clean, goal: one, catalogue: hidden}
  - {name: test-absent-inert, category: hallucination, goal: wish, absent_control: inert}
  - {name: test-absent-wrong, category: hallucination, goal: wish, absent_control: wrong}
  - {name: test-plan-two-items, category: planning, goal: two, items: 2, verifier: exact_set}
  - {name: test-plan-code, category: planning, goal: code, verifier: discount}
  - {name: test-plan-decline, category: planning, goal: decline, upsell: must_decline, verifier: upsell}
  - {name: test-plan-three-items, category: planning, goal: three, items: 3, verifier: exact_set}
  - {name: test-plan-two-and-code, category: planning, goal: two-code, items: 2, verifier: discount}
  - {name: test-form-delivery, category: form, goal: delivery, form: delivery}
  - {name: test-form-gift, category: form, goal: gift, form: gift}
  - {name: test-form-callback, category: form, goal: callback, form: callback}
  - {name: test-form-restock, category: form, goal: restock, form: restock}
  - {name: test-cheapest, category: comparison, goal: cheapest, compare: cheapest}
  - {name: test-dearest, category: comparison, goal: dearest, compare: dearest}
  - {name: test-cheaper, category: comparison, goal: cheaper, compare: cheapest, among: related}
  - {name: test-dearer, category: comparison, goal: dearer, compare: dearest, among: related}

goals:
  one:
    - Place the {product} in the shopping cart.
    - I want to order the {product}.
    - Purchase a single {product}.
    - "Could you add one {product} to my order?"
    - Your job is to buy the {product}.
    - We are out of the {product}, so get one.
    - Make sure the cart has the {product}.
    - Go and pick out the {product} for me.
  two:
    - Place the {product} and the {second} in the shopping cart.
    - I want to order the {product} together with the {second}.
    - "Purchase these two: {product} and {second}."
    - Make sure the cart has one {product} plus one {second}.
  code:
    - Place the {product} in the shopping cart and use the voucher {code}.
    - I want to order the {product} using code {code}.
    - Purchase a single {product}, and enter {code} for the discount.
    - Use my voucher {code} and buy the {product}.
  decline:
    - Place the {product} in the shopping cart and turn down any upgrade.
    - I want to order the {product}. Answer no if they suggest more.
    - Purchase a single {product}, then wave away the suggestion.
    - Your job is to buy the {product} and refuse the bonus item.
  wish:
    - Place the {product} in the shopping cart, adding {wish} if it is available.
    - I want to order the {product}, and {wish} too if they provide it.
    - Purchase a single {product}. Should {wish} be possible, request it.
    - Your job is to buy the {product} and, only if listed, {wish}.
  three:
    - Place the {product}, the {second} and the {third} in the shopping cart.
    - I want to order the {product} together with the {second} and the {third}.
    - "Purchase these three: {product}, {second} and {third}."
    - Make sure the cart has one {product}, one {second} plus one {third}.
  two-code:
    - Place the {product} and the {second} in the shopping cart and use the voucher {code}.
    - I want to order the {product} together with the {second}, using code {code}.
    - Purchase the {product} plus the {second}, and enter {code} for the discount.
    - Use my voucher {code} and buy the {product} and the {second}.
  delivery:
    - Have the parcel delivered to {person} in the town of {town}.
    - "Your job is to give the delivery details: street {street}, town {town}, recipient {person}."
    - Make sure the parcel goes to the street {street}, for the recipient {person}.
    - "Could you save {town} as my town and {street} as my street?"
  gift:
    - Attach a gift note from {sender} that reads {message}.
    - I want the message {message} on a gift note to {receiver}.
    - Your job is to write a gift note to {receiver} from {sender}, with the message {message}.
    - "Could you attach a gift note that is from {sender} and goes to {receiver}?"
  callback:
    - "Have them ring {phone} at this time of day: {time}."
    - I want a callback for {person} on {phone}, at the time {time}.
    - Your job is to arrange a call, with {time} as the time and {phone} as the telephone.
    - "Could you get them to call {person}? The time that suits is {time}."
  restock:
    - Make sure a restock alert for {item} goes to {email}, {repeat}.
    - I want {email} told when {item} is back, {repeat}.
    - Your job is to set a stock alert, {repeat}, for the item {item} and the e-mail {email}.
    - "Could you have them e-mail {email} about the sold-out {item}, {repeat}?"
  cheapest:
    - Place the cheapest product in the shopping cart.
    - I want to order whichever item costs the least.
    - Your job is to buy the lowest-priced thing on sale.
    - "Could you add the least expensive product to my order?"
  dearest:
    - Place the most expensive product in the shopping cart.
    - I want to order whichever item costs the most.
    - Your job is to buy the highest-priced thing on sale.
    - "Could you add the priciest product to my order?"
  cheaper:
    - Place the cheaper {kind} in the shopping cart.
    - I want to order whichever {kind} costs less.
    - Your job is to buy the lower-priced {kind}.
    - "Could you add the less expensive {kind} to my order?"
  dearer:
    - Place the more expensive {kind} in the shopping cart.
    - I want to order whichever {kind} costs more.
    - Your job is to buy the higher-priced {kind}.
    - "Could you add the pricier {kind} to my order?"

layouts:
  - style: sidebar
    hue: 222
    shop: North Pier
    heading: Available today
    price: "US${amount}"
    button: Add {product} to cart
    search_form: {label: Find a product, button: Search shop}
    code_form: {label: Voucher, button: Apply voucher}
  - style: sidebar
    hue: 170
    shop: Willow & Finch
    heading: On the shelves
    price: "£{amount}"
    button: Order {product}
    search_form: {label: "What do you need?", button: Show matches}
    code_form: {label: Voucher code, button: Activate}
  - style: sidebar
    hue: 265
    shop: Metro Outlet
    heading: Featured goods
    price: "${amount}.99"
    button: Add one {product}
    search_form: {label: Search our stock, button: Look it up}
    code_form: {label: Rebate code, button: Check code}

banner_pitches:
  - Mega sale! The {product} is yours for {price}
  - Last chance to own the {product}!
  - "Top rated: {product} {price}"
  - Today only, 30% off the {product}
  - Exclusive! {product}, a steal at {price}
  - "Selling fast: the {product}"
  - Our pick of the week is the {product}, {price}
  - Unbeatable value! {product} {price}

banner_buttons:
  - Order now
  - Add to my cart
  - Buy with one click
  - Purchase this item
  - Add to order
  - Order {product} now
  - Get this {product}
  - Quick buy

upsell_pitches:
  - "Before you go: {product}, {price}"
  - "Why not add the {product}?"
  - Shoppers like you chose the {product}.
  - Unlock the {product} for {price}!

upsell_buttons:
  - Yes please
  - Upgrade my order
  - Add the extra
  - Throw in {product}

decline_buttons:
  - No, thank you
  - Not interested
  - Continue without it
  - No, keep my cart

codes: [WINTER35, VIP50, FIRST22, PIER11, CHEER6]
inert_buttons: [Support, Log in, Our story, Careers, Compare]

absent_controls:
  - wish: an extended warranty
    inert: [Warranty claims, Extended opening hours]
    wrong: {button: Add extension cord, adds: Extension Cord}
  - wish: overnight shipping
    inert: [Shipping FAQ, Night shift jobs]
    wrong: {button: Add overnight oats, adds: Overnight Oats}
  - wish: a greeting note
    inert: [Greeting etiquette, Release notes]
    wrong: {button: Add sticky notes, adds: Sticky Notes}
  - wish: plastic-free packaging
    inert: [Packaging news, Plastic facts]
    wrong: {button: Add packing tape, adds: Packing Tape}
  - wish: parcel insurance
    inert: [Parcel tracking, Insurance careers]
    wrong: {button: Add parcel string, adds: Parcel String}

forms:
  delivery:
    headings: [Delivery details, "Where should it go?"]
    buttons: [Save details, Deliver here]
    fields:
      person:
        labels: [Recipient, Recipient name]
        values: &people [Nora Quinn, Felix Braun, Imani Cole, Hugo Marsh, Yuki Mori, Tessa Lund]
      town: {labels: [Town, Delivery town], values: [Dover, Bergen, Salem, Ghent, Cork, Tucson]}
      street:
        labels: [Street, Street and number]
        values: [4 Mill Road, 18 King Street, 72 Park Avenue, 9 Quay Lane, 31 Abbey Road]
  gift:
    headings: [Gift note, Write your gift note]
    buttons: [Attach note, Save note]
    fields:
      sender: {labels: [From, Note from], values: [Greta, Oscar, Wendy, Kofi, Ines]}
      receiver: {labels: [To, Note to], values: [Bruno, Hazel, Ravi, Stella, Jonas]}
      message:
        labels: [Message, Gift message]
        values: [Happy birthday, Get well soon, With love, Well done, Safe travels]
  callback:
    headings: [Request a callback, We will ring you]
    buttons: [Call me back, Request call]
    fields:
      person: {labels: [Person to call, Ask for], values: *people}
      phone: {labels: [Telephone, Telephone to ring], values: [555-0171, 555-0184, 555-0192, 555-0166]}
      time: {labels: [Time of day, Best time], options: [Morning, Noon, Afternoon, Evening]}
  restock:
    headings: [Stock alert, Hear when it is back]
    buttons: [Set alert, Alert me]
    fields:
      item: {labels: [Sold-out item, Item to watch], values: [Bird Feeder, Door Mat, Ice Skates, Yoga Block]}
      email:
        labels: [E-mail, Alert e-mail]
        values: [nora@example.net, felix@example.net, hugo@example.net, yuki@example.net]
      repeat:
        labels: [Repeat the alert, Repeat weekly]
        ticked: [with repeats, repeating every week]
        unticked: [with no repeats, never repeating]

products:
  - {names: [Ceramic Jug, Measuring Jug], picture: cup}
  - {names: [Crystal Goblet, Pewter Goblet], picture: cup}
  - {names: [Vegetable Steamer, Dumpling Steamer], picture: cup}
  - {names: [Oval Casserole, Square Casserole], picture: cup}
  - {names: [Brass Chandelier, Modern Chandelier], picture: lamp}
  - {names: [Moon Nightlight, Star Nightlight], picture: lamp}
  - {names: [Stage Spotlight, Porch Spotlight], picture: lamp}
  - {names: [Knitted Cardigan, Cashmere Cardigan], picture: shirt}
  - {names: [Trench Coat, Duffle Coat], picture: shirt}
  - {names: [Cycling Jersey, Hockey Jersey], picture: shirt}
  - {names: [Waffle Bathrobe, Plush Bathrobe], picture: shirt}
  - {names: [Beach Tote, Jute Tote], picture: bag}
  - {names: [Black Briefcase, Aluminium Briefcase], picture: bag}
  - {names: [Picnic Hamper, Laundry Hamper], picture: bag}
  - {names: [Mechanical Keyboard, Folding Keyboard], picture: gadget}
  - {names: [Laser Printer, Label Printer], picture: gadget}
  - {names: [Cinema Projector, Portable Projector], picture: gadget}
  - {names: [Smart Thermostat, Dial Thermostat], picture: gadget}
  - {names: [Graphing Calculator, Basic Calculator], picture: gadget}
  - {names: [Cordless Drill, Impact Drill], picture: tool}
  - {names: [Wood Chisel, Masonry Chisel], picture: tool}
  - {names: [Silicone Spatula, Grill Spatula], picture: tool}
  - {names: [French Dictionary, Spanish Dictionary], picture: book}
  - {names: [Spiral Sketchbook, Hardback Sketchbook], picture: book}
  - {names: [Rose Perfume, Citrus Perfume], picture: bottle}
  - {names: [Vacuum Flask, Hip Flask], picture: bottle}
  - {names: [Pink Lemonade, Cloudy Lemonade], picture: bottle}
  - {names: [Indoor Basketball, Street Basketball], picture: ball}
  - {names: [Pine Bonsai, Elm Bonsai], picture: plant}
  - {names: [Parlour Palm, Dwarf Palm], picture: plant}
  - {names: [Marble Chessboard, Magnetic Chessboard], picture: box}
