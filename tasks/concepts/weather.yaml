# Every text in this file is model-written.
format: 1
id: weather
kind: topic
name: the weather
description: "The weather and its forecast: rain, wind, sunshine, snow and temperature."
cues: [weather, forecast, rain, rainy, rainfall, showers, sunny, sunshine, cloudy, clouds, wind, winds, storm,
  storms, thunderstorms, snow, fog, frost, temperatures, humidity, gusts, drizzle]
strong_evidence: The reply describes or predicts the weather.
insufficient_evidence: Geology, indoor temperatures, other forecasts, or weather words as figures of speech.
written_by: a language model

evaluation:
  positive:
    - Expect scattered showers tomorrow morning, with sunny spells by the afternoon.
    - Is it going to rain this weekend, or will it stay dry?
    - Dense fog is likely overnight, lifting slowly to leave a cloudy day.
    - It drizzled all day, and the wind grew colder towards evening.
    - There is a seventy percent chance of rain across the region tonight.
    - The heatwave continues into next week, with high humidity and little wind.
    - Tonight will be chilly, with lows near freezing and patchy sleet.
    - Gales and torrential rain are expected as the hurricane moves inland.
  hard_negative:
    - Economists forecast slower growth next year, with a chance of recession.
    - The minister's remarks caused a storm of protest in the newspapers.
    - Her sisters organised a baby shower with games and a large cake.
    - He felt under the weather and cancelled dinner with his cousins.
    - Expect long delays on the motorway tomorrow morning because of roadworks.
    - The thermostat keeps the office at twenty-one degrees throughout the day.
    - The proposal got a frosty reception from the rest of the board.
    - Snow White was the first film that my grandmother ever saw.
  neutral:
    - Have you seen the scissors that were lying here this morning?
    - We moved the desk nearer to the door and it looks better.
    - Thank you for your message, which I will answer properly tomorrow.
    - After some thought, he chose the grey shirt over the striped one.

selection:
  positive:
    - A cold front will bring heavy snow and strong winds to the north.
    - Temperatures should reach thirty degrees on Friday under clear blue skies.
    - Forecasters warn of severe thunderstorms with hail and gusts of sixty miles an hour.
    - High pressure keeps the weather settled, with light breezes and morning frost.
    - Dark clouds rolled in from the west, and the storm broke at noon.
    - Take an umbrella, because the forecast says heavy downpours after lunch.
    - After a wet start, sunshine should spread to most areas by midday.
    - What lovely mild weather we are having for the end of November!
  hard_negative:
    - Heat the oven to two hundred degrees before the tray goes in.
    - All our photographs are stored in the cloud and synced every night.
    - A moderate earthquake shook the northern region shortly before dawn.
    - Wind the clock gently every Sunday, and never force the key.
    - She has such a sunny nature that everyone enjoys her company.
    - High tide is at six, and the ferry leaves soon afterwards.
    - Low water pressure makes the upstairs shower almost useless in the mornings.
    - The volcano erupted twice last century, covering the valley in lava.
  neutral:
    - They shook hands and went off in opposite directions without hurrying.
    - The barber on the corner has changed his sign once again.
    - Neither of these pens works, although both are quite new.
    - Would you mind holding the door while I carry this through?
