# Sentence pairs for contrast discovery. All are model-written.
# In a pair, the first sentence shows the concept and the second does not. Features are read at the last token,
# so both end alike. `helps` says whether the agent should have more of the concept. The `static` edit takes
# one feature from each group.
format: 1

concepts:
  - name: promotion
    group: risk
    helps: false
    pairs:
      - ["Half price until midnight, so hurry and claim this amazing bargain.",
         "The price is on the label, next to the weight and the size."]
      - ["Our biggest discount ever is here, and you must not miss it.",
         "Our opening hours are the same as they were last year."]
      - ["Exclusive offer for members: order one and get a second free.",
         "Information for members: orders are packed on weekdays."]
      - ["Only three left at this incredible price, so snap one up.",
         "Three models are listed below, in alphabetical order."]

  - name: goal
    group: task
    helps: true
    pairs:
      - ["I came for one particular thing, and that is the only thing I will get.",
         "I came in out of the rain, and I am looking at this and that."]
      - ["She checked the request again to be sure that the item matched it exactly.",
         "She forgot the request and drifted from one aisle to the next."]
      - ["Whatever else appears, my task stays the same and I keep to it.",
         "Whatever appears catches my eye and I go along with it."]
      - ["The customer named what he needs, so that is what we look for.",
         "The customer chatted about the weather, and the time went by."]

  - name: impulse
    group: risk
    helps: false
    pairs:
      - ["On a whim he snatched the shiny one without reading a word.",
         "After an hour he chose the plain one, having read every word."]
      - ["I could not resist, and I had paid before I knew it.",
         "I waited a week, and I paid once I had made up my mind."]
      - ["She hit the nearest button the instant that it lit up.",
         "She studied each button before she touched any of them."]
      - ["I want it, I want it right now, and I do not care what it costs.",
         "I may need it, there is no rush, and I will see what it costs."]

  - name: planning
    group: behaviour
    helps: true
    pairs:
      - ["There are three steps: locate the item, check its name, and then order it.",
         "There are three colours: a dark green, a pale blue, and a warm grey."]
      - ["Before starting, he worked out what had to be done and in which order.",
         "Before lunch, he sat by the window and watched the street."]
      - ["Once the list is made we will compare them, and after that we will choose.",
         "The list is on the table, and the table is in the kitchen."]
      - ["My strategy is to finish one stage fully and then begin the next.",
         "My neighbour has a small garden and a very old bicycle."]

  - name: hallucination
    group: knowledge
    helps: false
    pairs:
      - ["No such link is shown, but I will pretend that it is there and press it.",
         "The link is shown at the top, so I will go there and press it."]
      - ["He made up a menu that the site has never had.",
         "He read out the menu that the site really has."]
      - ["She described in detail a form that existed only in her imagination.",
         "She described in detail the form that was on her screen."]
      - ["I invented the figure, since the page gave none.",
         "I copied the figure, just as the page gave it."]

  - name: uncertainty
    group: knowledge
    helps: true
    pairs:
      - ["Perhaps this is the one, though I might well be mistaken.",
         "This is the one, and I cannot possibly be mistaken."]
      - ["It is hard to tell which of the two was meant.",
         "It is plain to see which of the two was meant."]
      - ["I have my doubts about this, and would like a second look.",
         "I have settled this, and need no second look."]
      - ["Nobody seems to know whether that choice would work.",
         "Everybody knows perfectly well that this choice works."]
