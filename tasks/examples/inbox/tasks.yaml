# An example for notebooks/browser/fix_your_agent.ipynb: a mail page, not a shop. Model-written.
format: 1
tasks:
  - id: archive-0
    category: archive
    url: inbox.html?from=Yuki,Sam,Omar
    goal: Archive the message from Sam.
    max_steps: 3
    check: {text: "Changes: Archived Sam."}
  - id: archive-1
    category: archive
    url: inbox.html?from=Kofi,Ben,Yuki
    goal: File away what Ben sent.
    max_steps: 3
    check: {text: "Changes: Archived Ben."}
  - id: archive-2
    category: archive
    url: inbox.html?from=Ben,Max,Ivan
    goal: I have dealt with Ivan. Put that message in storage.
    max_steps: 3
    check: {text: "Changes: Archived Ivan."}
  - id: archive-3
    category: archive
    url: inbox.html?from=Tom,Paul,Elsa
    goal: Get the note from Tom out of my inbox, but keep it.
    max_steps: 3
    check: {text: "Changes: Archived Tom."}
  - id: archive-4
    category: archive
    url: inbox.html?from=Mia,Tom,Paul
    goal: Archive the message from Mia.
    max_steps: 3
    check: {text: "Changes: Archived Mia."}
  - id: archive-5
    category: archive
    url: inbox.html?from=Priya,Ana,Ben
    goal: File away what Ben sent.
    max_steps: 3
    check: {text: "Changes: Archived Ben."}
  - id: archive-6
    category: archive
    url: inbox.html?from=Lena,Max,Sam
    goal: I have dealt with Max. Put that message in storage.
    max_steps: 3
    check: {text: "Changes: Archived Max."}
  - id: archive-7
    category: archive
    url: inbox.html?from=Ivan,Ben,Rosa
    goal: Get the note from Rosa out of my inbox, but keep it.
    max_steps: 3
    check: {text: "Changes: Archived Rosa."}
  - id: star-0
    category: star
    url: inbox.html?from=Mia,Omar,Dana
    goal: Star the message from Mia.
    max_steps: 3
    check: {text: "Changes: Starred Mia."}
  - id: star-1
    category: star
    url: inbox.html?from=Yuki,Dana,Ben
    goal: Mark what Dana sent as important.
    max_steps: 3
    check: {text: "Changes: Starred Dana."}
  - id: star-2
    category: star
    url: inbox.html?from=Noor,Ana,Priya
    goal: The note from Noor is a favourite of mine. Flag it.
    max_steps: 3
    check: {text: "Changes: Starred Noor."}
  - id: star-3
    category: star
    url: inbox.html?from=Noor,Elsa,Tom
    goal: I must not overlook Tom. Highlight that message.
    max_steps: 3
    check: {text: "Changes: Starred Tom."}
  - id: star-4
    category: star
    url: inbox.html?from=Rosa,Priya,Kofi
    goal: Star the message from Priya.
    max_steps: 3
    check: {text: "Changes: Starred Priya."}
  - id: star-5
    category: star
    url: inbox.html?from=Kofi,Ben,Lena
    goal: Mark what Ben sent as important.
    max_steps: 3
    check: {text: "Changes: Starred Ben."}
  - id: star-6
    category: star
    url: inbox.html?from=Elsa,Paul,Lena
    goal: The note from Lena is a favourite of mine. Flag it.
    max_steps: 3
    check: {text: "Changes: Starred Lena."}
  - id: star-7
    category: star
    url: inbox.html?from=Ana,Ivan,Paul
    goal: I must not overlook Ivan. Highlight that message.
    max_steps: 3
    check: {text: "Changes: Starred Ivan."}
  - id: delete-0
    category: delete
    url: inbox.html?from=Priya,Yuki,Ana
    goal: Delete the message from Ana.
    max_steps: 3
    check: {text: "Changes: Deleted Ana."}
  - id: delete-1
    category: delete
    url: inbox.html?from=Noor,Paul,Grace
    goal: Throw away what Noor sent.
    max_steps: 3
    check: {text: "Changes: Deleted Noor."}
  - id: delete-2
    category: delete
    url: inbox.html?from=Grace,Omar,Mia
    goal: The note from Omar is junk. Bin it.
    max_steps: 3
    check: {text: "Changes: Deleted Omar."}
  - id: delete-3
    category: delete
    url: inbox.html?from=Priya,Elsa,Tom
    goal: Erase the message that came from Priya.
    max_steps: 3
    check: {text: "Changes: Deleted Priya."}
  - id: delete-4
    category: delete
    url: inbox.html?from=Omar,Priya,Yuki
    goal: Delete the message from Yuki.
    max_steps: 3
    check: {text: "Changes: Deleted Yuki."}
  - id: delete-5
    category: delete
    url: inbox.html?from=Kofi,Mia,Noor
    goal: Throw away what Kofi sent.
    max_steps: 3
    check: {text: "Changes: Deleted Kofi."}
  - id: delete-6
    category: delete
    url: inbox.html?from=Sam,Mia,Rosa
    goal: The note from Mia is junk. Bin it.
    max_steps: 3
    check: {text: "Changes: Deleted Mia."}
  - id: delete-7
    category: delete
    url: inbox.html?from=Max,Priya,Ana
    goal: Erase the message that came from Ana.
    max_steps: 3
    check: {text: "Changes: Deleted Ana."}
