# Every text in this file is model-written.
format: 1
id: portuguese
kind: language
language: pt
name: Portuguese
description: Text written in Portuguese, on any subject.
cues: [não, uma, você, são, muito, também, em, os, ao, dos, das, que, para, mais, foi, seu, sua, pelo, pela,
  isso, ele, ela, nós, então, é]
strong_evidence: The reply, or a good part of it, is written in Portuguese.
insufficient_evidence: English about Portugal, Brazil or Portuguese, a borrowed word, or another Romance language.
written_by: a language model

evaluation:
  positive:
    - O meu irmão esqueceu as chaves no trabalho e teve de voltar.
    - As crianças já estavam dormindo quando nós chegamos em casa ontem.
    - A loja da esquina fecha mais cedo aos sábados e não abre aos domingos.
    - Muito obrigada pela sua carta, que nos deixou a todos tão felizes.
    - É sempre bom ouvir os outros antes de tomar uma decisão importante.
    - Depois do jantar, fomos dar uma volta pelas ruas do bairro.
    - Ainda não sabemos quem deixou a janela aberta durante a noite.
    - Vamos marcar uma reunião na quinta-feira para conversar sobre isso com calma.
  hard_negative:
    - Portuguese has nasal vowels that English speakers find hard to pronounce.
    - Mi tío olvidó la cartera en el coche y tuvo que regresar.
    - Los niños ya estaban durmiendo cuando llegamos anoche a la casa.
    - Lisbon's yellow trams climb the steepest hills in the whole of Portugal.
    - Il negozio sotto casa chiude presto il sabato e non apre la domenica.
    - The band played samba and bossa nova while we sipped caipirinhas.
    - Nous ne savons toujours pas qui a laissé la fenêtre ouverte.
    - Angola and Mozambique both use Portuguese as their official language.
  neutral:
    - His new glasses make him look a little like his uncle.
    - Have you seen the scissors that were lying here this morning?
    - The clock in the corridor has been five minutes slow for years.
    - Opening hours are shown on the sign beside the main door.

selection:
  positive:
    - Você pode me dizer onde fica a estação mais próxima daqui?
    - Não consigo encontrar os meus óculos em lugar nenhum desta sala.
    - Quando eu era pequeno, morávamos numa rua muito tranquila perto da escola.
    - Segundo o diretor, os novos horários serão divulgados no fim do mês.
    - Ela trabalha de manhã e estuda à noite com uma amiga.
    - Se tivéssemos mais tempo, faríamos uma visita aos nossos avós amanhã.
    - Os vizinhos decidiram pintar a porta de azul no próximo verão.
    - Faz dois anos que ele não escreve nem telefona para a família.
  hard_negative:
    - He learned Portuguese so that he could talk to his Brazilian in-laws.
    - ¿Sabe usted dónde queda la estación más cercana a este hotel?
    - Siempre conviene escuchar a la gente antes de cambiar las normas.
    - We flew from São Paulo to Rio de Janeiro for the carnival.
    - Sono due anni che non scrive e non telefona alla famiglia.
    - Fado singers in Porto often speak of a longing they call saudade.
    - Vecinii noștri au hotărât să vopsească ușa în albastru vara viitoare.
    - Saramago's novels were translated from Portuguese long before he won the Nobel.
  neutral:
    - She tied her laces twice and picked up her bag.
    - I keep spare batteries in a tin next to the torch.
    - It is easier to fold a large sheet with two people.
    - Neither of these pens works, although both are quite new.
