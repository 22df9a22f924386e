# Edit, add or delete lessons, and then run: ace import --sync FILE
# A new lesson needs only `content`. Leave the ids and `exported` as they are.

formatVersion: 2
name: support
scopes:
  - scope: []
    lessons:
      - id: tone-00001.6076ae
        section: tone
        content: 'Greet in the customer’s language: "Grüß Gott", 你好 👋.'
        locked: true
      - id: general-00003.80ed3e
        content: Check the stock with the warehouse.
        metadata:
          contexts:
            - orders
      - id: returns-00005.e6872f
        section: returns
        content: Returns are accepted for 30 days.
      - id: returns-00006.88511c
        section: returns
        content: Returns are accepted for 60 days.
      - id: rules-00012.e7fb88
        section: rules
        content: Refunds over $500 need a manager.
  - scope: [acme]
    lessons:
      - id: offers-00009.eea59b
        section: offers
        content: Gift wrap is free.
      - id: rules-00010.750932
        section: rules
        content: Ask for the voucher code before you redeem it.
      - id: rules-00013.3b217d
        section: rules
        content: Look up a parcel by its order number.
  - scope: [acme, café/東京]
    lessons:
      - id: offers-00008.6bf421
        section: offers
        content: A voucher lasts a year.
      - id: general-00011.92fd56
        content: Greet by the first name.
exported:
  /: r10.d6e0d53e
  /acme: r3.b6dd2af3
  /acme/caf%C3%A9%2F%E6%9D%B1%E4%BA%AC: r3.fd56dbec
