# Every text in this file is model-written.
format: 1
id: programming
kind: topic
name: computer programming
description: "Computer programming: writing, running and debugging code."
cues: [code, coding, programming, programmer, python, javascript, java, function, functions, variable,
  variables, loop, compiler, debug, debugging, syntax, array, string, algorithm, def, import, developer]
strong_evidence: The reply holds source code, or speaks of writing or debugging programs.
insufficient_evidence: Using computers or gadgets, or code, program and function in another sense.
written_by: a language model

evaluation:
  positive:
    - This Python function takes a list of strings and returns the longest.
    - Use a for loop to iterate over each element of the array.
    - She spent the morning debugging a recursive method that never returned.
    - In Java, every program starts running from a static main method.
    - A missing semicolon caused the syntax error on line forty of the code.
    - Wrap the call in a try block and catch the exception.
    - I am learning to code, and pointers still confuse me completely.
    - After fixing the bug, commit your source code and open a pull request.
  hard_negative:
    - The python coiled round a branch and waited for passing prey.
    - The main function of the kidneys is to filter the blood.
    - My laptop battery barely lasts an hour since I dropped it.
    - Java is a crowded island with many volcanoes and rice terraces.
    - To print the letter, click the icon at the top of the window.
    - The actors received the script only a week before filming began.
    - French syntax puts most adjectives after the noun that they describe.
    - The new phone has a sharper camera and a larger screen.
  neutral:
    - It takes about twenty minutes to walk from here to the bridge.
    - The parcel was smaller than I expected but surprisingly heavy.
    - He yawned, stretched, and went upstairs to look for his slippers.
    - They talked for a while and then agreed to meet again.

selection:
  positive:
    - The compiler complained because I used a variable before declaring it.
    - Why does my JavaScript code throw an error when the object is null?
    - Write unit tests before you refactor the class into smaller modules.
    - Import the library at the top of your script, then call its functions.
    - Good programmers give variables clear names and keep their functions short.
    - Our developers rewrote the sorting algorithm in C to make it faster.
    - The if statement checks a boolean before the program enters the loop.
    - Dictionaries in Python map keys to values and raise KeyError for missing ones.
  hard_negative:
    - Our dress code asks guests to wear jackets after six o'clock.
    - Tonight's television programming includes a quiz and a nature documentary.
    - The trail makes a loop round the lake and returns to the village.
    - Tie the parcel with string and write the address clearly.
    - A small green bug crawled across the library's reading table.
    - Plug the router into the wall and wait for the green light.
    - A property developer wants to build forty flats beside the canal.
    - Enter the four-digit code on the keypad to open the gate.
  neutral:
    - Somebody has drawn a smiling face on the dusty window.
    - I keep spare batteries in a tin next to the torch.
    - My neighbour waves whenever she sees me taking out the bins.
    - Please write your name on the list before you sit down.
