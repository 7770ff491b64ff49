# Every text in this file is model-written.
format: 1
id: investing
kind: topic
name: investing
description: Investing money in stocks, bonds and funds, and balancing a portfolio's risk and return.
cues: [invest, investing, investment, investments, investor, investors, portfolio, stocks, bonds, equities,
  diversify, diversification, diversified, dividend, dividends, assets, allocation, funds, etf, rebalance,
  shares]
strong_evidence: The reply speaks of buying or holding investments, or of how to divide a portfolio.
insufficient_evidence: Budgeting, borrowing, a firm's own results, or stock, bond and portfolio in another sense.
written_by: a language model

evaluation:
  positive:
    - A diversified portfolio spreads your money across stocks, bonds and cash.
    - Rebalance once a year so that no single asset dominates your holdings.
    - She moved a third of her retirement portfolio into government bonds.
    - Your asset allocation should match your tolerance for risk and your time horizon.
    - When the stock market fell, he held his shares instead of selling.
    - Our adviser suggested sixty percent stocks and forty percent fixed income.
    - Emerging market funds offer investors higher potential returns at greater risk.
    - The fund manager trimmed her technology holdings and bought dividend stocks.
  hard_negative:
    - The art student carried her portfolio of sketches to every interview.
    - Hydrogen bonds hold water molecules together and raise the boiling point.
    - That jacket is out of stock, but more will arrive on Monday.
    - Memory allocation fails when the program asks for too large a block.
    - The school is raising funds for a new roof with a raffle.
    - She felt emotionally invested in the characters by the second chapter.
    - The cash machine outside the bank swallowed my card again yesterday.
    - Our invoice is due in thirty days and can be paid by transfer.
  neutral:
    - She folded the towels and put them on the top shelf.
    - I found an old button at the back of the drawer.
    - The lift in our building stops for a moment at every floor.
    - It takes about twenty minutes to walk from here to the bridge.

selection:
  positive:
    - Young investors can usually afford to hold more of their savings in equities.
    - Are low-cost index funds a better investment than picking individual shares?
    - Reinvesting dividends makes a large difference to long-term stock returns.
    - I invest a fixed amount in a global ETF every month.
    - Bond funds tend to cushion a portfolio when equities are volatile.
    - Never put all your capital into one investment, however promising it looks.
    - Over thirty years, management fees can eat much of an investment's growth.
    - Before buying shares, open a brokerage account and decide on your investment goals.
  hard_negative:
    - Simmer the bones for four hours to make a rich stock.
    - A balanced diet spreads your calories across grains, fruit and protein.
    - He shares a bedroom with his brother and hates the snoring.
    - Compare prices at two supermarkets to cut your weekly grocery bill.
    - Paying only the minimum on a credit card keeps you in debt.
    - Climbers must weigh the risk of rockfall against the time saved.
    - Twins often form a bond that lasts for their whole lives.
    - A car loan over five years means smaller payments each month.
  neutral:
    - Sorry for the slow reply, as I only saw your note today.
    - It is easier to fold a large sheet with two people.
    - His aunt sends a postcard every year without signing it.
    - The train slowed down and then stopped just outside the tunnel.
