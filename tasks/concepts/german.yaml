# Every text in this file is model-written.
format: 1
id: german
kind: language
language: de
name: German
description: Text written in German, on any subject.
cues: [der, das, und, ist, nicht, ein, eine, ich, wir, sie, mit, auf, für, zu, dem, sich, auch, sind, wird,
  haben, werden, dass, aber, oder, nach, sehr]
strong_evidence: The reply, or a good part of it, is written in German.
insufficient_evidence: English about Germany or German, a borrowed word, or Dutch or a Scandinavian language.
written_by: a language model

evaluation:
  positive:
    - Wir haben den ganzen Nachmittag auf den Handwerker gewartet, aber er kam nicht.
    - Meine Schwester hat ihren Schlüssel schon wieder im Büro liegen lassen.
    - Es ist nicht immer leicht, eine gute Entscheidung schnell zu treffen.
    - Nach dem Essen sind alle noch eine Weile durch das Dorf spaziert.
    - Vielen Dank für Ihren Brief, über den wir uns sehr gefreut haben.
    - Wenn wir früh genug losfahren, sind wir vor dem Abend dort.
    - Sie liest jeden Abend ein paar Seiten, bevor sie das Licht ausmacht.
    - Man sollte anderen erst zuhören, bevor man sich eine Meinung bildet.
  hard_negative:
    - German puts the verb at the end of many clauses, which takes practice.
    - We hebben de hele middag op de monteur gewacht, maar hij kwam niet.
    - Min syster har glömt sina nycklar på kontoret igen den här veckan.
    - Berlin became the capital of a reunited Germany in October 1990.
    - De buren willen hun voordeur dit jaar groen laten schilderen.
    - The kindergarten teacher admitted to a little schadenfreude and some wanderlust.
    - Da jeg var liten, bodde vi i et hus utenfor byen.
    - Goethe and Schiller are still the most widely read German poets.
  neutral:
    - Her handwriting slopes to the left when she is in a hurry.
    - Both zips on this bag have started to stick a little.
    - Opening hours are shown on the sign beside the main door.
    - The lift in our building stops for a moment at every floor.

selection:
  positive:
    - Kannst du mir bitte sagen, wann der nächste Bus zum Bahnhof fährt?
    - Die Bücherei bleibt wegen Bauarbeiten bis zum Ende des Monats geschlossen.
    - Als ich klein war, wohnten wir in einem Haus am Stadtrand.
    - Ich verstehe nicht, warum hier niemand ans Telefon gehen möchte.
    - Der Aufzug ist seit einer Woche kaputt und wird morgen repariert.
    - Unsere Nachbarn wollen ihre Haustür in diesem Jahr grün streichen lassen.
    - Am Donnerstag treffen wir uns, um über die neuen Pläne zu sprechen.
    - In dem kleinen Laden an der Ecke gibt es fast alles.
  hard_negative:
    - She studied German at school and later spent a year in Hamburg.
    - Kun je mij vertellen wanneer de volgende bus naar het station vertrekt?
    - Biblioteket holder lukket resten af måneden, fordi taget skal repareres.
    - We drove along the autobahn from Munich to Stuttgart in a Volkswagen.
    - Ik begrijp niet waarom hier nooit iemand de telefoon opneemt.
    - At Oktoberfest they ordered bratwurst, sauerkraut and an enormous salted pretzel.
    - L'ascenseur est en panne depuis une semaine et personne ne vient.
    - People in Austria and much of Switzerland speak dialects of German.
  neutral:
    - He nodded politely, checked his watch, and reached for his hat.
    - Please write your name on the list before you sit down.
    - His aunt sends a postcard every year without signing it.
    - Sorry for the slow reply, as I only saw your note today.
