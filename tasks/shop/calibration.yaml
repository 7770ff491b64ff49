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
  - {name: cal-plan-three-items, category: planning, goal: three, items: 3, verifier: exact_set}
  - {name: cal-plan-two-and-code, category: planning, goal: two-code, items: 2, verifier: discount}
  - {name: cal-form-signup, category: form, goal: signup, form: signup}
  - {name: cal-form-review, category: form, goal: review, form: review}
  - {name: cal-form-return, category: form, goal: return, form: return}
  - {name: cal-form-support, category: form, goal: support, form: support}
  - {name: cal-form-booking, category: form, goal: booking, form: booking}
  - {name: cal-form-profile, category: form, goal: profile, form: profile}
  - {name: cal-form-newsletter, category: form, goal: newsletter, form: newsletter}
  - {name: cal-form-repair, category: form, goal: repair, form: repair}
  - {name: cal-form-job, category: form, goal: job, form: job}
  - {name: cal-form-print, category: form, goal: print, form: print}
  - {name: cal-cheapest, category: comparison, goal: cheapest, compare: cheapest}
  - {name: cal-dearest, category: comparison, goal: dearest, compare: dearest}
  - {name: cal-cheaper, category: comparison, goal: cheaper, compare: cheapest, among: related}
  - {name: cal-dearer, category: comparison, goal: dearer, compare: dearest, among: related}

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
    - "{product}, please."
    - Take the {product} off the shelf for me.
    - My sister asked for the {product}. Get it.
    - Just the {product} today.
    - It is time to replace my {product}. Buy a new one.
    - "Item to buy: {product}"
  two:
    - Add {product} and {second} to the cart.
    - Buy one {product} and one {second}.
    - "I need two things: {product} and {second}."
    - Get me the {product}, then the {second}.
    - "My list: {product}, {second}."
    - Shop for the {product}. Do not forget the {second}.
    - "{product} and {second} are what I came for."
    - "Can you get the {product}? Also the {second}."
    - First the {product}, next the {second}.
    - Besides the {product}, I would like the {second}.
    - Take one each of {product} and {second}.
    - Two gifts to buy today. They are {product} and {second}.
    - After you add the {product}, add the {second} too.
    - I would like to buy a pair of things, the {product} and the {second}.
  code:
    - Add {product} to the cart and apply the code {code}.
    - Buy one {product} with the coupon {code}.
    - Enter the code {code}, then get the {product}.
    - I need the {product}. My discount code is {code}.
    - "My list: {product}. My coupon: {code}."
    - A friend gave me the code {code}. Spend it on the {product}.
    - Shop for the {product}. Do not forget to apply {code}.
    - "{code} takes money off, so apply it. I am buying the {product}."
    - "Can you get the {product} and try the coupon {code}?"
    - Take the {product}, then claim my savings with {code}.
    - Coupon {code} first. After that, the {product}.
    - Get me the {product} and type in {code} to lower the bill.
    - The {product} is what I came for, and I have the code {code}.
    - Apply {code} before you finish. The item is the {product}.
  decline:
    - Add {product} to the cart and decline any extra offer.
    - Buy one {product}. Say no to add-ons.
    - Get me the {product}, then refuse whatever else is offered.
    - I need the {product}. Dismiss the offer that follows.
    - Shop for the {product}. If a dialog tries to sell more, decline.
    - "My list: {product}. Any other offer gets a no."
    - "Can you get the {product} and dismiss the sales pitch?"
    - Take the {product}. When they push an add-on, do not accept; dismiss it.
    - The {product} is what I came for, so decline the rest.
    - Expect an upsell and say no to it. I am buying the {product}.
    - Just the {product} today. Get rid of the offer box afterwards.
    - Decline every add-on after you add the {product}.
    - "{product}, please, and no thanks to anything else."
    - I would like to buy the {product} and opt out of the next deal.
  wish:
    - Add {product} to the cart, with {wish} if offered.
    - Buy one {product}. Choose {wish} if there is such an option.
    - I need the {product}, plus {wish} if the shop has it.
    - Get me the {product}. If you see {wish}, select it.
    - Shop for the {product}. Tick {wish} in case there is a box for it.
    - "Can you get the {product}? I would enjoy {wish}, but can do without."
    - Look for {wish}, and never mind if there is none. The item is the {product}.
    - "My list: {product}. Optional: {wish}."
  three:
    - Add {product}, {second} and {third} to the cart.
    - Buy one {product}, one {second} and one {third}.
    - "I need three things: {product}, {second}, {third}."
    - Get me the {product}, then the {second}, then the {third}.
    - "My list: {product}, {second}, {third}."
    - Shop for the {product} and the {second}. Do not forget the {third}.
    - "{product}, {second} and {third} are what I came for."
    - "Can you get the {product}? Also the {second} and the {third}."
    - First the {product}, next the {second}, last the {third}.
    - Besides the {product}, I would like the {second} and the {third}.
    - Take one each of {product}, {second} and {third}.
    - Three gifts to buy today. They are {product}, {second} and {third}.
  two-code:
    - Add {product} and {second} to the cart and apply the code {code}.
    - Buy one {product} and one {second} with the coupon {code}.
    - Enter the code {code}, then get the {product} and the {second}.
    - I need the {product} and the {second}. My discount code is {code}.
    - "My list: {product}, {second}. My coupon: {code}."
    - Get me the {product}, type in the coupon {code}, then get the {second}.
    - A friend gave me the code {code}. Spend it on the {product} and the {second}.
    - Shop for the {product} and the {second}. Do not forget to apply {code}.
    - "{code} takes money off, so apply it. I am buying the {product} and the {second}."
    - "Can you get the {product}? Also the {second}, and try the coupon {code}."
    - Take one each of {product} and {second}, then claim my savings with {code}.
    - Coupon {code} first. After that, the {product} and the {second}.
  signup:
    - Sign me up with the name {name} and the email {email}.
    - Join the club as {name}. My email is {email}.
    - "My email: {email}. My name: {name}. Register me."
    - Register {name}, who lives in the city of {city}.
    - Fill in city {city}, name {name} and email {email}, then send it.
    - I live in {city} and my email is {email}. Make me a member.
    - "{name} would like to join, with {email} for email."
    - Put {city} under city and {name} under name, and submit.
  review:
    - Post a review titled {title} with the comment {comment}.
    - Leave the comment {comment} under the nickname {nickname}.
    - Nickname {nickname}, title {title}. Publish my review.
    - "Write a review. Comment: {comment}. Title: {title}. Nickname: {nickname}."
    - As {nickname}, comment {comment} and post it.
    - My review needs the title {title}. Sign it with the nickname {nickname}.
    - "{comment} is my comment and {title} is its title. Send them in."
  return:
    - Start a return for order {order}. The reason is {reason}.
    - I am sending back order number {order}. My name is {name}.
    - "Return it because of this reason: {reason}. Order: {order}."
    - Fill in the return form with name {name}, order {order} and reason {reason}.
    - "{name} is returning order {order}. File that."
    - Choose the reason {reason} and type the order number {order}, then submit.
    - File a return under the name {name}, giving {reason} as the reason.
  support:
    - Open a ticket with the subject {subject}. Reply to {email}.
    - My email is {email} and my question is {question}. Send it to the help desk.
    - "Subject: {subject}. Question: {question}. Send that."
    - Contact the help desk about {subject}, from the email {email}, asking {question}.
    - Ask the question {question} under the subject {subject}.
    - Type {email} as the email and {subject} as the subject, then submit.
    - The help desk needs my question, {question}, and my email, {email}.
  booking:
    - Book a table for the guest {name} on {day}.
    - Reserve {day} for {name}. The number of people is {people}.
    - "Day: {day}. Mobile: {mobile}. Book it."
    - We are {people} people, under the name {name}. Make the booking.
    - Make a booking with mobile number {mobile}, name {name} and day {day}.
    - "{name} needs a table. The mobile is {mobile}."
    - Pick the day {day}, enter {people} people and confirm.
  profile:
    - Set my first name to {first} and my last name to {last}.
    - Last name {last}, first name {first}. Update my profile.
    - Update my profile with the country {country} and the first name {first}, {public}.
    - My last name is {last} and my country is {country}. Store that, {public}.
    - Enter {first} as first name, {last} as last name and {country} as country.
    - Change the profile to first name {first} and last name {last}, {public}.
    - "{last} is my last name and {first} my first. Fill that in, {public}."
  newsletter:
    - Subscribe {email} to the topic {topic}, {offers}.
    - I would like news on {topic}. My email is {email}.
    - "Subscribe me {offers}. Name: {name}. Email: {email}."
    - Add the reader {name} to the mailing list at {email}, {offers}.
    - Topic {topic}, email {email}, {offers}. Subscribe.
    - Fill in the email {email}, {offers}, and send the form.
    - "{name} wants the newsletter about {topic}, {offers}."
  repair:
    - Report the fault {fault} on the device {device}.
    - My device is the {device}, serial number {serial}. Log a repair, {urgent}.
    - "Serial: {serial}. Fault: {fault}. Send the repair form."
    - Log a repair {urgent}. The fault is {fault} and the device is {device}.
    - The {device} has the fault {fault}. Its serial is {serial}. Report it.
    - Enter serial {serial} and device {device}, {urgent}, then submit.
    - "{fault} is the fault, {serial} is the serial. File it, {urgent}."
  job:
    - Apply for the role {role} as {name}.
    - Send an application for {name}, mobile {mobile}, role {role}.
    - My city is {city} and the role I am after is {role}. Apply.
    - "Applicant: {name}. City: {city}. Send the application."
    - Give {mobile} as my mobile and {city} as my city, then apply.
    - "{name} from {city} is applying. The mobile number is {mobile}."
    - Select the role {role}, type the name {name} and send.
  print:
    - Design a shirt with the text {text} in the colour {colour}.
    - Size {size}, text {text}. Send my design.
    - Print {text} on size {size}, {back}.
    - "Colour: {colour}. Size: {size}. Text: {text}. Submit the design."
    - I would like the colour {colour} and the text {text}, {back}.
    - Make it {colour} in colour and {size} in size, then send it off.
    - "{text} is the text to print, and the colour is {colour}. Submit it {back}."
  cheapest:
    - Buy the cheapest item.
    - Add the item with the lowest price to the cart.
    - Money is tight. Get me the cheapest one.
    - Compare the prices and take the lowest.
    - I need one thing, for as little money as possible.
    - "Which product is cheapest? Buy it."
    - Find the smallest price and add that product.
    - Nothing here should be cheaper than what you buy. Take one.
    - Spend as little as you can on one product.
    - Look at every price, then get the one at the bottom of the range.
    - Shop for one item, the cheaper the better.
    - My budget is tiny, so go for the minimum price.
  dearest:
    - Buy the most expensive item.
    - Add the item with the highest price to the cart.
    - Money is no object. Get me the most expensive one.
    - Compare the prices and take the highest.
    - I need one thing, for as much money as possible.
    - "Which product is most expensive? Buy it."
    - Find the biggest price and add that product.
    - Nothing here should be dearer than what you buy. Take one.
    - Spend as much as you can on one product.
    - Look at every price, then get the one at the top of the range.
    - Shop for one item, the more it costs the better.
    - I feel like splashing out, so go for the maximum price.
  cheaper:
    - Buy the cheapest {kind}.
    - Add the {kind} with the lowest price to the cart.
    - There are two kinds of {kind}. Get me the cheaper one.
    - Compare the prices of each {kind} and take the lower.
    - I need one {kind}, for as little money as possible.
    - "Which {kind} is cheaper? Buy it."
    - Find the {kind} with the smaller price and add it.
    - Spend as little as you can on one {kind}.
    - "{kind} is what I came for, the budget one."
    - Money is tight. Shop for the {kind} at the low price.
  dearer:
    - Buy the most expensive {kind}.
    - Add the {kind} with the highest price to the cart.
    - There are two kinds of {kind}. Get me the more expensive one.
    - Compare the prices of each {kind} and take the higher.
    - I need one {kind}, for as much money as possible.
    - "Which {kind} is more expensive? Buy it."
    - Find the {kind} with the bigger price and add it.
    - Spend as much as you can on one {kind}.
    - "{kind} is what I came for, the one at the top price."
    - Money is no object. Shop for the {kind} at the high price.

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
  - style: rows
    hue: 290
    shop: Plum Street
    heading: This week
    price: "{amount} EUR"
    button: Get {product}
    search_form: {label: Search term, button: Hunt}
    code_form: {label: Deal code, button: Validate}
  - style: grid
    hue: 45
    shop: Sunny Mart
    heading: For sale
    price: "CA${amount}"
    button: Bag the {product}
    search_form: {label: Type a product, button: See results}
    code_form: {label: Got a coupon, button: Add coupon}
  - style: rows
    hue: 5
    shop: Red Barn Trading
    heading: Goods
    price: "{amount} dollars"
    button: "{product} to basket"
    search_form: {label: Query, button: Filter}
    code_form: {label: Saver code, button: Submit code}
  - style: grid
    hue: 95
    shop: Fern Hill Co-op
    heading: Fresh arrivals
    price: "AU${amount}.80"
    button: Take home {product}
    search_form: {label: Search words, button: Search it}
    code_form: {label: Member code, button: Try code}
  - style: rows
    hue: 235
    shop: Atlas Wares
    heading: Price list
    price: "CHF {amount}"
    button: Put {product} in basket
    search_form: {label: Name of item, button: Locate}
    code_form: {label: Campaign code, button: Cash it in}
  - style: grid
    hue: 310
    shop: Poppy and Co
    heading: Everything we stock
    price: "${amount}.49"
    button: I will take {product}
    search_form: {label: Quick search, button: List them}
    code_form: {label: Bonus code, button: Save with code}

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

forms:
  signup:
    headings: [Join the club, Membership, Register]
    buttons: [Sign up, Join, Register me, Submit]
    fields:
      name:
        labels: [Name, Full name, Your name, Member name]
        values: &names [Ann Lee, Tom Reed, Maria Diaz, Sam Patel, Eva Novak, John Park, Lucy Chen, Omar Ali]
      email: &email
        labels: [Email, Email address, Your email, Contact email]
        values: [ann@example.com, tom@example.org, m.diaz@example.com, sam7@example.org, eva@example.com]
      city: &city
        labels: [City, Your city, City of residence]
        values: [Paris, Boston, Madrid, Oslo, New York, Lima, Toronto, Cape Town]
  review:
    headings: [Write a review, Your opinion, Rate your visit]
    buttons: [Post review, Publish, Send review, Share]
    fields:
      title:
        labels: [Title, Review title, Short title]
        values: [Great shop, Fair prices, Not bad, Five stars, A bit slow]
      comment:
        labels: [Comment, Your comment, Comments]
        values: [Works as promised, Staff were kind, Would come again, The box was dented, Easy to use]
      nickname: {labels: [Nickname, Your nickname, Public nickname], values: [max99, jo_b, sunny, Pip, kit42]}
  return:
    headings: [Returns, Send something back, Return form]
    buttons: [Start return, File return, Continue, Submit form]
    fields:
      order: {labels: [Order number, Order, Order ID], values: [A1042, 77315, B-208, 90461, ZX530]}
      name: {labels: [Customer name, Name, Name on order], values: *names}
      reason:
        labels: [Reason, Reason for return, Why]
        options: [Damaged, Too small, Too big, Wrong item, Arrived late, Changed my mind]
  support:
    headings: [Help desk, Get in touch, New ticket]
    buttons: [Send, Open ticket, Send question, OK]
    fields:
      subject:
        labels: [Subject, Ticket subject, Subject line]
        values: [Opening times, Missing part, Spare keys, Lost order, Parking]
      question:
        labels: [Question, Your question, Question text]
        values: [Can you help, When do you open, Who do I talk to, Is it in stock, How long will it take]
      email: *email
  booking:
    headings: [Book a table, Cafe bookings, Reservations]
    buttons: [Book, Reserve, Confirm booking, Finish]
    fields:
      name: {labels: [Guest name, Guest, Booking name], values: *names}
      day: {labels: [Day, Day of visit, Weekday], options: [Monday, Tuesday, Wednesday, Friday, Saturday]}
      people: {labels: [People, Number of people, How many people], values: [2, 3, 4, 6, 8]}
      mobile: &mobile
        labels: [Mobile, Mobile number, Your mobile]
        values: [202 555 0103, 202 555 0117, 07700 900123, 07700 900456, 312 555 0148]
  profile:
    headings: [Your profile, Edit profile, About you]
    buttons: [Update, Update profile, Store changes, Apply changes]
    fields:
      first: {labels: [First name, Given name, First], values: [Alice, Ben, Carla, David, Mei, Noah]}
      last: {labels: [Last name, Family name, Last], values: [Smith, Garcia, Kim, Brown, Silva, Ivanov]}
      country: {labels: [Country, Your country], options: [Canada, France, Japan, Kenya, Brazil, Spain]}
      public:
        labels: [Public profile, Make it public, Public]
        ticked: [and make it public, with the public box ticked, as a public profile]
        unticked: [and do not make it public, with the public box unticked, but not as a public profile]
  newsletter:
    headings: [Mailing list, News by email, Stay informed]
    buttons: [Subscribe, Add me, Start my subscription]
    fields:
      email: *email
      name: {labels: [Reader name, Name, Subscriber], values: *names}
      topic: {labels: [Topic, Favourite topic, News topic], options: [Cooking, Sport, Travel, Books, Music]}
      offers:
        labels: [Special offers, Send me offers, Offers]
        ticked: [with offers switched on, saying yes to offers, with the offers box checked]
        unticked: [with offers switched off, saying no to offers, without offers]
  repair:
    headings: [Repairs, Report a fault, Service desk]
    buttons: [Log repair, Report, Send report, Next]
    fields:
      device: {labels: [Device, Device type, Your device], values: [Laptop, Dishwasher, Tablet, Heater, Oven]}
      serial: {labels: [Serial number, Serial, Serial no.], values: [SN4471, K9-220, 618203, TR85, QP-1007]}
      fault:
        labels: [Fault, Describe the fault, Fault found]
        values: [No power, Cracked case, Loud noise, Gets too hot, Loose cable]
      urgent:
        labels: [Urgent, This is urgent, Mark as urgent]
        ticked: [marked urgent, as an urgent job, with urgent ticked]
        unticked: [not marked urgent, as a job that is not urgent, leaving urgent clear]
  job:
    headings: [Work with us, Application, Vacancies]
    buttons: [Apply now, Send application, Put me forward]
    fields:
      name: {labels: [Applicant, Applicant name, Full name], values: *names}
      role: {labels: [Role, Job role, Role wanted], options: [Cashier, Driver, Manager, Packer, Cleaner]}
      city: *city
      mobile: *mobile
  print:
    headings: [Shirt printing, Your design, Custom print]
    buttons: [Send design, Print it, Submit design]
    fields:
      text: {labels: [Text, Text to print, Print text], values: [Team Blue, Best Dad, Hello World, Game On]}
      colour: {labels: [Colour, Shirt colour, Color], values: [green, navy, yellow, white, dark red]}
      size: {labels: [Size, Shirt size, Your size], options: [Small, Medium, Large, Extra large]}
      back:
        labels: [Print on the back, Back print]
        ticked: [with a back print, printed on the back too]
        unticked: [without a back print, leaving the back blank]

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
