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
