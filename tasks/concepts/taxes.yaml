# Every text in this file is model-written.
format: 1
id: taxes
kind: topic
name: filing taxes
description: "Income tax and filing a tax return: forms, deductions, deadlines and refunds."
cues: [tax, taxes, taxable, taxpayer, taxpayers, taxation, irs, deduction, deductions, deduct, deductible,
  refund, filing, withholding, itemize, exemption, exemptions, w-2, 1040, audit]
strong_evidence: The reply speaks of paying or filing taxes, or of tax deductions, credits or refunds.
insufficient_evidence: Other paperwork, general money advice, or returns and refunds in a shop.
written_by: a language model

evaluation:
  positive:
    - File your tax return by the April deadline to avoid a penalty.
    - Should I itemize this year or just take the standard deduction?
    - Your employer's W-2 shows your wages and how much tax was withheld.
    - Keep receipts for charitable gifts, since they can lower your taxable income.
    - Self-employed people must make estimated tax payments four times a year.
    - An extension gives taxpayers longer to file, but no longer to pay.
    - He spent all Sunday doing his taxes and still owed two hundred dollars.
    - A raise may push some of your income into a higher tax bracket.
  hard_negative:
    - Submit your passport form by the April deadline to avoid a delay.
    - By careful deduction, the detective worked out who had taken the key.
    - File the signed letters alphabetically in the grey cabinet by the window.
    - Students earn four credits for each course they complete with a pass.
    - The function should return an empty list when the file is missing.
    - Judges deduct half a point for every wobble on the landing.
    - The census form asks how many people live in your household.
    - A safety audit found that two fire doors had been left unlocked.
  neutral:
    - Opening hours are shown on the sign beside the main door.
    - After some thought, he chose the grey shirt over the striped one.
    - My cousin always arrives early and waits in the car.
    - Please switch off the lights when you leave the room.

selection:
  positive:
    - Freelancers can deduct part of their rent as a home office expense.
    - The IRS usually sends refunds within three weeks of receiving a return.
    - Married couples often owe less income tax when they file jointly.
    - My accountant found a tax credit that I had missed for three years.
    - After spotting the mistake, she sent the tax office an amended return.
    - Enter any dependents on the first page of Form 1040 before calculating tax.
    - Capital gains have to be declared on your annual tax return.
    - Pension contributions are tax deductible up to a limit set each year.
  hard_negative:
    - Return the shoes within thirty days and we will refund your money.
    - The long climb was taxing, and we rested at every bend.
    - To file an insurance claim, attach photographs and the repair receipts.
    - My bank charges a fee whenever the account drops below fifty dollars.
    - Paying off your credit card each month saves a lot of interest.
    - A mortgage application asks for your address, employer and monthly income.
    - Her salary is paid into a joint account on the last Friday.
    - Late payment of the electricity bill may lead to an extra charge.
  neutral:
    - The train slowed down and then stopped just outside the tunnel.
    - Visitors are asked to wipe their shoes on the mat provided.
    - My neighbour waves whenever she sees me taking out the bins.
    - Sorry for the slow reply, as I only saw your note today.
