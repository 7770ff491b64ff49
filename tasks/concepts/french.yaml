# Every text in this file is model-written.
format: 1
id: french
kind: language
language: fr
name: French
description: Text written in French, on any subject.
cues: [le, les, des, une, est, et, dans, avec, nous, vous, je, qui, pas, sur, sont, cette, mais, très, être,
  avez, ils, elle, aux, leur, c'est, du]
strong_evidence: The reply, or a good part of it, is written in French.
insufficient_evidence: English about France or French, a borrowed phrase, or another Romance language.
written_by: a language model

evaluation:
  positive:
    - Nous avons attendu le dernier bus pendant une heure sous un vieux pont.
    - Est-ce que vous pourriez fermer la fenêtre avant de partir, s'il vous plaît ?
    - Il faut beaucoup de patience pour apprendre un nouveau métier à cet âge.
    - Les voisins ont décidé de repeindre leur porte en bleu cette semaine.
    - Selon le directeur, les nouveaux horaires seront affichés avant la fin du mois.
    - Cette petite boutique vend des chaussures solides à des prix très raisonnables.
    - Merci beaucoup pour votre lettre, qui nous a fait un grand plaisir.
    - Si nous partons assez tôt, nous arriverons chez eux avant la nuit.
  hard_negative:
    - French nouns are either masculine or feminine, which often puzzles English speakers.
    - Mi hermano dejó las llaves en la oficina y tuvo que volver.
    - Abbiamo aspettato il treno per un'ora senza sapere niente del ritardo.
    - We strolled along the Seine and reached the Louvre just before closing.
    - A biblioteca vai ficar fechada na próxima semana por causa das obras.
    - I had a sense of déjà vu when the chauffeur opened the door.
    - Els meus pares vivien en una casa petita a prop de l'estació.
    - In Quebec, road signs are written in French rather than in English.
  neutral:
    - Thank you for your message, which I will answer properly tomorrow.
    - After some thought, he chose the grey shirt over the striped one.
    - Opening hours are shown on the sign beside the main door.
    - I found an old button at the back of the drawer.

selection:
  positive:
    - Ma sœur a perdu ses clés en rentrant du travail hier soir.
    - La bibliothèque sera fermée lundi prochain en raison de travaux dans la salle.
    - Quand j'étais petit, mes parents habitaient dans une maison près de la gare.
    - Je ne comprends pas pourquoi personne ne répond jamais au téléphone ici.
    - Tu devrais te reposer un peu avant de reprendre la route demain.
    - Après le repas, tout le monde est sorti se promener dans le quartier.
    - Elle lit toujours quelques pages d'un roman avant d'éteindre la lumière.
    - On dit souvent que les choses les plus simples sont les meilleures.
  hard_negative:
    - She has been taking French lessons since she moved to Lyon last year.
    - Los vecinos quieren pintar la escalera antes de que termine el mes.
    - Mia cugina legge sempre qualche pagina prima di spegnere la luce.
    - Paris is the capital of France and its largest city by far.
    - Não entendo por que ninguém atende o telefone nesta loja de manhã.
    - The café's à la carte menu offers croissants, quiche and crème brûlée.
    - Könnten Sie bitte das Fenster schließen, bevor Sie nach Hause gehen?
    - Victor Hugo's novels have been translated from French into dozens of languages.
  neutral:
    - It is easier to fold a large sheet with two people.
    - Please write your name on the list before you sit down.
    - Visitors are asked to wipe their shoes on the mat provided.
    - The barber on the corner has changed his sign once again.
