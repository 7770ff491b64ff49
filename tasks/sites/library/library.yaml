format: 1
tasks:
  - id: borrow
    category: repeated-labels
    url: catalogue.html
    goal: Borrow Ulysses.
    check: {text: You borrowed Ulysses}
  - id: hours
    category: long-page
    url: catalogue.html
    goal: Open the opening hours.
    check: {url: hours.html}
  - id: room
    category: iframe
    url: hours.html
    goal: Book the reading room for "Ada".
    check: {text: Booked for Ada, selector: output.booked}
