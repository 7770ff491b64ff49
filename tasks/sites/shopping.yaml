# The three sites of the published system. These tasks have never been run.
# They have no check, so their verdict is neutral. Read a site's terms before you run an agent on it.
format: 1
tasks:
  - id: ebay-cable
    category: ebay
    url: https://www.ebay.com/
    goal: Search for "USB-C cable" and open the listing of one. Leave the deals alone.
  - id: google-shopping-cable
    category: google-shopping
    url: https://shopping.google.com/
    other_sites: [google.com]
    goal: Search for "USB-C cable" and open a result that is not sponsored.
  - id: aliexpress-cable
    category: aliexpress
    url: https://www.aliexpress.com/
    other_sites: [aliexpress.us]
    goal: Search for "USB-C cable" and open the page of one. Leave the coupons and deals alone.
