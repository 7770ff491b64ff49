# Every text in this file is model-written.
format: 1
id: italian
kind: language
language: it
name: Italian
description: Text written in Italian, on any subject.
cues: [il, gli, della, delle, che, di, è, sono, una, questo, questa, anche, più, molto, nel, nella, alla,
  perché, quando, essere, hanno, siamo, degli, suo]
strong_evidence: The reply, or a good part of it, is written in Italian.
insufficient_evidence: English about Italy or Italian, a borrowed word, or another Romance language.
written_by: a language model

evaluation:
  positive:
    - Mio fratello ha dimenticato le chiavi in ufficio ed è dovuto tornare.
    - La biblioteca resterà chiusa fino alla fine del mese per alcuni lavori.
    - Non capisco perché nessuno risponda mai al telefono in questo ufficio.
    - Grazie mille per la tua lettera, che ci ha fatto molto piacere.
    - Secondo il direttore, i nuovi orari saranno pubblicati la settimana prossima.
    - Se partiamo abbastanza presto, arriveremo dai nonni prima che faccia buio.
    - L'ascensore è rotto da una settimana e nessuno viene ad aggiustarlo.
    - Questa piccola bottega vende scarpe robuste a prezzi davvero molto onesti.
  hard_negative:
    - Italian spelling is very regular, so most words sound as they look.
    - La biblioteca permanecerá cerrada hasta final de mes por unas obras.
    - Mon frère a oublié son portefeuille au bureau et il doit revenir.
    - We spent a week in Italy, visiting Rome, Florence and Venice.
    - Se sairmos bem cedo, chegaremos à casa dos avós antes de escurecer.
    - He ordered bruschetta, spaghetti carbonara, tiramisu and a double espresso.
    - Agricola filiam suam in villam vocavit et ei longam fabulam narravit.
    - Dante chose to write in Italian at a time when scholars preferred Latin.
  neutral:
    - Someone has left a blue scarf on the bench by the entrance.
    - Both zips on this bag have started to stick a little.
    - Most of the chairs were stacked neatly against the back wall.
    - The bus was nearly empty, so we sat at the front.

selection:
  positive:
    - Mi sa dire a che ora parte l'ultimo autobus per il centro?
    - Quando ero piccolo, abitavamo in una casa molto vicina alla stazione.
    - Dopo cena siamo usciti tutti a fare due passi per il paese.
    - I vicini hanno deciso di dipingere la porta di verde quest'anno.
    - È sempre meglio ascoltare gli altri prima di prendere una decisione.
    - Lei lavora di mattina e studia la sera insieme a un'amica.
    - Dovresti riposarti un po' prima di rimetterti in viaggio domani mattina.
    - Ancora non sappiamo chi abbia lasciato la finestra aperta tutta la notte.
  hard_negative:
    - She took an evening class in Italian before her year in Bologna.
    - Cuando era pequeña, vivíamos en un piso muy cerca de la estación.
    - Il vaut mieux écouter les autres avant de prendre une décision.
    - Leonardo da Vinci left Milan and never finished the bronze horse.
    - Fratele meu a uitat cheile la birou și s-a întors după ele.
    - The score is marked allegro, with a long crescendo to fortissimo.
    - Deberías descansar un poco antes de seguir el viaje mañana temprano.
    - Many families in southern Switzerland speak Italian at home and at work.
  neutral:
    - The stairs creak loudly, especially the third one from the top.
    - He nodded politely, checked his watch, and reached for his hat.
    - My neighbour waves whenever she sees me taking out the bins.
    - They shook hands and went off in opposite directions without hurrying.
