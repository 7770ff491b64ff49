# Every text in this file is model-written.
format: 1
id: earnings
kind: topic
name: company earnings
description: "Companies' financial results: revenue, profit and margins for a quarter or a year."
cues: [revenue, revenues, earnings, profit, profits, quarter, quarterly, margin, margins, income, sales,
  fiscal, guidance, shareholders, ebitda, profitability, year-over-year, expenses]
strong_evidence: The reply reports or discusses a company's revenue, profit or other financial results.
insufficient_evidence: Personal money, the wider economy, or business news with no financial results.
written_by: a language model

evaluation:
  positive:
    - Revenue rose nine percent in the third quarter, comfortably ahead of forecasts.
    - Earnings per share came in at $1.12, up from 94 cents.
    - Management raised its full-year guidance after strong sales in the cloud division.
    - Quarterly net income doubled as subscription revenue offset weaker hardware sales.
    - Did the airline manage to return to profit in the first half?
    - Excluding one-off charges, adjusted EBITDA grew by twelve percent year over year.
    - Shareholders learned on Thursday that annual profits had fallen by a third.
    - Pre-tax profit at the bank climbed to two billion on stronger lending income.
  hard_negative:
    - Unemployment fell in the third quarter, according to the national statistics office.
    - She saves part of her weekly earnings in a jar under the bed.
    - The company opened a new head office and unveiled a redesigned logo.
    - Our chief executive will retire in June after twenty years with the firm.
    - A household budget should list rent, food and travel before any treats.
    - Rainfall for the quarter was twelve percent above the long-term average.
    - Good salespeople listen to the customer before they describe the product.
    - The charity's annual report describes the wells it dug in six villages.
  neutral:
    - Someone has left a blue scarf on the bench by the entrance.
    - We moved the desk nearer to the door and it looks better.
    - Thank you for your message, which I will answer properly tomorrow.
    - The clock in the corridor has been five minutes slow for years.

selection:
  positive:
    - The retailer reported a net loss of forty million dollars for the year.
    - Higher freight costs squeezed the company's gross margin for a second quarter.
    - On the earnings call, analysts asked why operating profit had stalled.
    - For fiscal 2019, the group posted record turnover and improved cash flow.
    - Our fourth-quarter results reflect lower expenses and steady growth in recurring revenue.
    - The chipmaker missed revenue estimates and warned of thinner margins ahead.
    - Same-store sales slipped, dragging the chain's quarterly earnings below last year's.
    - In its latest results, the firm booked rising revenue across every segment.
  hard_negative:
    - The home team scored twice in the fourth quarter to force overtime.
    - Leave a wide margin on each page for the teacher's comments.
    - Exam results improved by nine percent compared with the previous year.
    - You might profit from reading the instructions before you start assembling it.
    - The central bank left interest rates unchanged and hinted at future cuts.
    - The retailer is recalling a kettle because its handle can come loose.
    - Two software firms announced a partnership to develop tools for schools.
    - He won the seat by a narrow margin, beating every forecast.
  neutral:
    - Would you mind holding the door while I carry this through?
    - Sorry for the slow reply, as I only saw your note today.
    - Visitors are asked to wipe their shoes on the mat provided.
    - She tied her laces twice and picked up her bag.
