# Every text in this file is model-written.
format: 1
id: spanish
kind: language
language: es
name: Spanish
description: Text written in Spanish, on any subject.
cues: [el, los, las, una, es, y, que, por, para, pero, muy, está, están, también, cuando, porque, más, del,
  su, sus, tiene, hacer, nosotros, ellos, esto]
strong_evidence: The reply, or a good part of it, is written in Spanish.
insufficient_evidence: English about Spain or Spanish, a borrowed phrase, or another Romance language.
written_by: a language model

evaluation:
  positive:
    - Mi abuela siempre guardaba las cartas viejas en una caja de madera.
    - Los niños se quedaron dormidos antes de que terminara la película.
    - La tienda de la esquina cierra temprano los sábados por la tarde.
    - Cuando llegues a la plaza, gira a la izquierda y sigue recto.
    - Es importante escuchar a los demás antes de tomar una decisión difícil.
    - Muchas gracias por el regalo, me ha hecho muchísima ilusión recibirlo.
    - Todavía no sabemos quién dejó la puerta abierta durante toda la noche.
    - Vamos a reunirnos el jueves para hablar de los planes del verano.
  hard_negative:
    - Spanish has two verbs for to be, and learners often confuse them.
    - A minha avó guardava sempre as fotografias numa gaveta do quarto.
    - I bambini si sono addormentati prima della fine dello spettacolo di ieri.
    - Madrid lies in the middle of Spain and stays lively until dawn.
    - Le magasin du coin ferme très tôt le samedi après-midi en hiver.
    - After tapas and a siesta, the tourists went to watch flamenco.
    - O elevador está quebrado há uma semana e ninguém veio consertar.
    - Cervantes wrote Don Quixote in Spanish more than four centuries ago.
  neutral:
    - Could you remind me to post this envelope on the way back?
    - It takes about twenty minutes to walk from here to the bridge.
    - The lift in our building stops for a moment at every floor.
    - Thank you for your message, which I will answer properly tomorrow.

selection:
  positive:
    - ¿Puedes decirme a qué hora sale el último autobús hacia el centro?
    - Hace tres años que vivimos en este barrio y estamos muy contentos.
    - No encuentro mis gafas, aunque estoy seguro de que las dejé aquí.
    - Según el director, el nuevo horario empezará a principios del próximo mes.
    - Ella trabaja por las mañanas y estudia por las noches con su hermano.
    - Si tuviera más tiempo libre, aprendería a arreglar muebles y relojes antiguos.
    - El ascensor lleva una semana roto y nadie ha venido a repararlo.
    - Después de cenar, salieron a dar un paseo por las calles del pueblo.
  hard_negative:
    - He picked up fluent Spanish while working in Mexico for two years.
    - Você sabe a que horas sai o último ônibus para o centro?
    - Non trovo più gli occhiali, eppure li avevo lasciati sul tavolo.
    - We drove from Los Angeles to San Diego and on to Las Vegas.
    - Nous habitons dans ce quartier depuis trois ans et nous l'aimons bien.
    - The fiesta had a piñata, plenty of tacos and a mariachi band.
    - Ci vediamo giovedì per parlare dei programmi per la prossima estate.
    - Most people in Argentina and Chile speak Spanish as their first language.
  neutral:
    - She tied her laces twice and picked up her bag.
    - Everyone had a different idea about where the mirror should hang.
    - The carpet looked darker at home than it had in the shop.
    - The train slowed down and then stopped just outside the tunnel.
