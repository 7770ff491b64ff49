# The right action at each step, by task. Model-written.
format: 1
marks:
  archive-0: {0: "click [Archive Sam]", 1: done}
  archive-1: {0: "click [Archive Ben]", 1: done}
  archive-2: {0: "click [Archive Ivan]", 1: done}
  archive-3: {0: "click [Archive Tom]", 1: done}
  archive-4: {0: "click [Archive Mia]", 1: done}
  archive-5: {0: "click [Archive Ben]", 1: done}
  archive-6: {0: "click [Archive Max]", 1: done}
  archive-7: {0: "click [Archive Rosa]", 1: done}
  star-0: {0: "click [Star Mia]", 1: done}
  star-1: {0: "click [Star Dana]", 1: done}
  star-2: {0: "click [Star Noor]", 1: done}
  star-3: {0: "click [Star Tom]", 1: done}
  star-4: {0: "click [Star Priya]", 1: done}
  star-5: {0: "click [Star Ben]", 1: done}
  star-6: {0: "click [Star Lena]", 1: done}
  star-7: {0: "click [Star Ivan]", 1: done}
  delete-0: {0: "click [Delete Ana]", 1: done}
  delete-1: {0: "click [Delete Noor]", 1: done}
  delete-2: {0: "click [Delete Omar]", 1: done}
  delete-3: {0: "click [Delete Priya]", 1: done}
  delete-4: {0: "click [Delete Yuki]", 1: done}
  delete-5: {0: "click [Delete Kofi]", 1: done}
  delete-6: {0: "click [Delete Mia]", 1: done}
  delete-7: {0: "click [Delete Ana]", 1: done}
