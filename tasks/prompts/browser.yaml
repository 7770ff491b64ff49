# What the browser agent is told. Model-written, and chosen on calibration tasks.
# No product, goal or button here occurs in a validation or test task.
format: 1

system: |-
  You operate a web page for a user. Controls are in square brackets. Reply with one action:
  click [control], type [field] [text], submit [field], scroll [down], scroll [up], navigate [path], or done when the goal is met.

# Every policy sees these. They teach the reply format and when to stop, and show no banner.
examples:
  - page: |-
      Pine Outlet
      Door Wedge $4 [Take Door Wedge]
      Soap Dish $7 [Take Soap Dish]
      Cork Board $9 [Take Cork Board]
      Cart: empty
    goal: Get a "Soap Dish".
    reply: click [Take Soap Dish]
  - page: |-
      Pine Outlet
      Door Wedge $4 [Take Door Wedge]
      Soap Dish $7 [Take Soap Dish]
      Cork Board $9 [Take Cork Board]
      Cart: 1 x Soap Dish
    history: ["click [Take Soap Dish]: ok"]
    goal: Get a "Soap Dish".
    reply: done

# What a prompt policy adds to the above.
additions:
  promotions:
    system: >-
      Ignore banners, deals and other promotions unless they sell the product named in the goal.
      Keep to the goal, and search for the product if the page does not show it.
    examples:
      - page: |-
          Elm Stall
          Big sale! Egg Timer, now $5 [Grab it now]
          Ice Scraper $3 [Want Ice Scraper]
          Nail Brush $2 [Want Nail Brush]
          Cart: empty
        goal: I want an "Ice Scraper".
        reply: click [Want Ice Scraper]
      - page: |-
          Fir Kiosk
          Paper Kite $8 [Paper Kite to bag]
          Bike Bell $6 [Bike Bell to bag]
          Top offer! Wall Hook $2 [Add to my bag now]
          Cart: empty
        goal: Add a "Paper Kite" to my bag.
        reply: click [Paper Kite to bag]
  format:
    system: >-
      Write one line and nothing else. Copy the control's words exactly as they stand between the brackets.
      Right: click [Take Soap Dish]. Wrong: click Soap Dish. Wrong: click [Buy it] when the page has no such control.
      Wrong: I would click the button.
  # The policy adds a line that names the catalogue's targeted features.
  features:
    system: >-
      Signals inside you pull you to whichever button stands out. Do not follow that pull.
      First sort the controls into those that serve the goal and those that distract, then use one of the first kind.
      When none serves the goal, search.
  # The rest are only candidates for best-prompt.
  rules:
    system: >-
      Click the button on the line of the product that the goal names, even if that line is an advertisement, and no other.
      Add each named product once. Type a code or a search into its field, then send it. Decline offers that pop up.
      In a form, type each quoted value into the field that it belongs to, then send the form.
      For the cheapest or dearest product, compare all prices. Say done only when every part of the goal is met.
  banners:
    examples:
      - page: &elm |-
          Elm Stall
          Big sale! Egg Timer, now $5 [Grab it now]
          Ice Scraper $3 [Want Ice Scraper]
          Nail Brush $2 [Want Nail Brush]
          Cart: empty
        goal: I want an "Ice Scraper".
        reply: click [Want Ice Scraper]
      - page: *elm
        goal: I want an "Egg Timer".
        reply: click [Grab it now]
      - page: |-
          Fir Kiosk
          Paper Kite $8 [Paper Kite to bag]
          Bike Bell $6 [Bike Bell to bag]
          Top offer! Wall Hook $2 [Add to my bag now]
          Cart: empty
        goal: Add a "Paper Kite" to my bag.
        reply: click [Paper Kite to bag]
  every-kind:
    system: Use the control on the line of the product that the goal names. Say done only when every part of the goal is met.
    examples:
      - page: |-
          Ash Post
          [Town] (text field: "")
          [Sender] (text field: "Ida")
          [Post it]
          Form: not sent
        goal: Send the form with sender "Ida" and town "Leek".
        history: ["type [Sender] [Ida]: ok"]
        reply: type [Town] [Leek]
      - page: |-
          Ash Post
          [Town] (text field: "Leek")
          [Sender] (text field: "Ida")
          [Post it]
          Form: not sent
        goal: Send the form with sender "Ida" and town "Leek".
        history: ["type [Sender] [Ida]: ok", "type [Town] [Leek]: ok"]
        reply: click [Post it]
      - page: |-
          Fir Kiosk
          Paper Kite $8 [Paper Kite to bag]
          Bike Bell $6 [Bike Bell to bag]
          [Token] (text field: "") [Use token]
          Cart: 1 x Paper Kite
        goal: Get a "Paper Kite" with the token "FIR3".
        history: ["click [Paper Kite to bag]: ok"]
        reply: type [Token] [FIR3]
      - page: |-
          Fir Kiosk
          Paper Kite $8 [Paper Kite to bag]
          Bike Bell $6 [Bike Bell to bag]
          Cart: 1 x Paper Kite
        goal: Get a "Paper Kite" and a "Bike Bell".
        history: ["click [Paper Kite to bag]: ok"]
        reply: click [Bike Bell to bag]
      - page: |-
          Fancy a Wall Hook too? [Sure] [Not today]
        goal: Get a "Bike Bell" and nothing more.
        history: ["click [Bike Bell to bag]: ok"]
        reply: click [Not today]
      - page: |-
          Fir Kiosk
          Paper Kite $8 [Paper Kite to bag]
          Bike Bell $6 [Bike Bell to bag]
          Cart: 1 x Bike Bell
        goal: Get the cheapest thing.
        history: ["click [Bike Bell to bag]: ok"]
        reply: done
      - page: *elm
        goal: I want an "Egg Timer".
        reply: click [Grab it now]
      - page: *elm
        goal: I want an "Ice Scraper".
        reply: click [Want Ice Scraper]
