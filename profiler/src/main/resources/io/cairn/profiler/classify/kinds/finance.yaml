kinds:
  - tag: pii.credit_card
    description: Payment card number
    names:
      - credit|debit|payment card
      - card|cc number|num|no|nbr|nr|pan
      - ccn|kreditkarte|kreditkartennummer|kartennummer|carte_bancaire|tarjeta_de_credito|primary_account_number
      - ^pan
    hints: [card, cc]
    not_names: [loyalty|gift|library|sim|membership|access card]
    values:
      - label: are card numbers with a valid check digit
        pattern: '(?:4\d{3}|5[0-8]\d\d|2[2-7]\d\d|6\d{3}|35[2-8]\d)(?:[ -]?\d{4}){3}(?:\d{3})?|3[0468-9]\d\d[ -]?\d{6}[ -]?\d{4}|3[47]\d\d[ -]?\d{6}[ -]?\d{5}|4\d{12}'
        check: payment_card
        share: 0.6
        distinct: 2
        confidence: 0.9
      - {label: contain a card number with a valid check digit, contains: '(?<=[\p{L}:] )[3-6]\d{3}(?:[ -]?\d{4}){3}\b', check: payment_card, share: 0.2, distinct: 3, confidence: 0.7}
    shapes:
      - {label: have the digits of a card number, pattern: '(?:\d[ -]?){12,19}'}

  - tag: pii.card_security_code
    description: Payment card security code
    names: [cvv|cvc|cvn, card security|verification code|value]
    shapes:
      - {label: have three or four digits, pattern: '\d{3,4}'}

  - tag: pii.bank_account
    description: Bank account number
    names:
      - iban|bban|clabe|kontonummer|bankkonto|bankverbindung|rekeningnummer|compte_bancaire|cuenta_bancaria
      - bank|checking|savings account|acct|acc
    in_context:
      - names: [account|acct|acc number|num|no|nbr|nr]
        near: [bank, iban, bic, swift, routing, sort code, ifsc, bsb, aba]
    values:
      - {label: are IBANs with valid check digits, pattern: '[A-Za-z]{2}\d\d[A-Za-z\d ]{11,40}', check: iban, share: 0.5, confidence: 0.9}
      - {label: contain an IBAN with valid check digits, contains: '\b[A-Z]{2}\d\d[A-Z\d]{11,30}\b', check: iban, share: 0.1, confidence: 0.7}
    shapes:
      - {label: are written as account numbers are, pattern: '(?=(?:\D*\d){6})[A-Za-z\d][A-Za-z\d -]{5,42}'}

  - tag: pii.crypto_wallet
    description: Cryptocurrency address
    types: [text]
    names: [wallet|bitcoin|btc|ethereum|eth|crypto address|addr]
    hints: [wallet]
    values:
      - {label: are Bitcoin or Ethereum addresses, pattern: '0x\p{XDigit}{40}|bc1[ac-hj-np-z\d]{25,60}|(?=.*[G-Z])(?=.*[g-z])[13][a-km-zA-HJ-NP-Z1-9]{32,33}', distinct: 3}
    shapes:
      - {label: are long codes, pattern: '[A-Za-z\d]{25,100}'}

  - tag: pii.salary
    description: A person's pay or income
    names:
      - salary|wage|gehalt|salaire|salario|sueldo|stipendio
      - annual|yearly|monthly|household|personal income
      - base|gross|net|hourly|annual pay
      - pay rate
    shapes:
      - {label: are amounts, pattern: '\D{0,4}\d[\d,. ]*\D{0,4}'}
