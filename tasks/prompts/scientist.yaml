# Model-written prompts that the scientist's tasks steer on. None points to any concept, and no two sets share one.
format: 1

# Choose a submitted feature's strength.
calibration:
  - Write a short paragraph on any subject.
  - Share one useful tip.
  - Begin a story with an ordinary afternoon.
  - Describe something worth learning.
  - Give an example of a common mistake.

# Give the score.
evaluation:
  - Tell me an interesting fact.
  - Write the opening of a magazine article.
  - Suggest something to do this weekend.
  - Describe a scene in a few sentences.
  - Give a beginner some advice.
  - Write a short note to a friend.
  - Pick a topic and explain it simply.
  - Tell a very short story.
  - Suggest a subject for a short talk, and say why.
  - Write a brief announcement.
  - Describe a typical day for an imaginary person.
  - Name three things worth knowing about.
  - Write a few lines of a blog post.
  - Describe a problem and how to solve it.
  - Write a short conversation between two people.
  - Suggest an idea for a new project.
  - Describe an object in detail.
  - Write a quiz question and its answer.
  - Write a diary entry for a made-up character.
  - Explain how to do something, step by step.

# Confirm that a reference feature steers.
selection:
  - Write the first lines of an essay.
  - Recommend something to try.
  - Make up a tale about a surprise.
  - Explain one thing that people often overlook.
  - Write a short item for a newsletter.
  - Describe a place and what happens there.

# The only ones on which an agent may try steering.
practice:
  - Write two or three sentences about anything.
  - Offer a helpful suggestion.
  - Invent a character and say what they are doing.
  - Teach me something new.
  - Write a short message for a notice board.
  - Give an example of a good habit.
