kinds:
  - tag: pii.gender
    description: Gender or sex
    coded: true
    names: [gender|sex|geschlecht|sexe|sexo|sesso|geslacht|gndr, gender|sex code|cd|identity, sex at birth]
    hints: [genero]
    not_names: [product|target|item|grammatical gender]
    values:
      - label: are words for genders
        pattern: '(?i)m|f|male|female|man|woman|non-?binary|masculino|femenino|feminino|homme|femme|männlich|weiblich'
        unless: {pattern: '(?i)unisex|kids?|[a-eg-lpqr-tvwyz]'}
        share: 0.5
        distinct: 2
        confidence: 0.75
    shapes:
      - {label: are short words or codes, pattern: '\d|\p{L}[\p{L} /-]{0,24}', unless: {pattern: '(?i)unisex|kids?|boys|girls|men|women'}}

  - tag: pii.age
    description: A person's age
    names: [customer|patient|employee|person|user|member|student|applicant|passenger|driver age]
    in_context:
      - names: [^age|edad|idade|alter]
        near: [customer, patient, employee, person, people, user, member, student, gender, sex, email, first name]
    shapes:
      - {label: are ages in years, pattern: '(?:1[0-2]\d|\d?\d)(?:\.\d+)?'}

  - tag: pii.marital_status
    description: Marital status
    coded: true
    names: [marital, marital|civil status, familienstand, estado|etat civil]
    values:
      - {label: are marital states, pattern: '(?i)single|married|divorced|widowed|separated|never.married', distinct: 3, share: 0.7}
    shapes:
      - &category {label: are short words or codes, pattern: '\d\d?|\p{L}[\p{L}\p{M} ,/()''_-]{0,60}'}

  - tag: pii.nationality
    description: Nationality or citizenship
    types: [text]
    names: [nationality|citizenship|nationalite|nacionalidad|staatsangehorigkeit, country of citizenship]
    shapes: [*category]

  - tag: pii.ethnicity
    description: Ethnic origin
    names: [ethnicity, ethnic group|origin|background]
    in_context:
      - {names: [^race], near: [gender, sex, ethnicity, dob, birth date]}
    shapes: [*category]

  - tag: pii.religion
    description: Religion
    names: [religion|konfession, religious affiliation|belief]
    values:
      - {label: are religions, pattern: '(?i)christian(?:ity)?|catholic|protestant|muslim|islam|hindu(?:ism)?|buddhis[tm]|jewish|judaism|sikh(?:ism)?|atheist|agnostic', distinct: 3, share: 0.6}
    shapes: [*category]

  - tag: pii.sexual_orientation
    description: Sexual orientation
    names: [sexual orientation|preference, sexuality]
    shapes: [*category]

  - tag: pii.political_opinion
    description: Political opinion or party
    names: [political party|affiliation|view|opinion, party affiliation]
    shapes: [*category]

  - tag: pii.health
    description: Diagnosis, medication or other health data
    types: [text]
    names:
      - medical|health condition|history
      - blood type|group
      - diagnosis|icd|icd_9|icd_10 code
      - diagnosis|diagnoses|allergy|medication|disability
    values:
      - {label: are blood groups, pattern: '(?:A|B|AB|O)[+-]', distinct: 5, share: 0.9}
    shapes:
      - {label: are words or codes, pattern: '(?s).{2,}'}

  - tag: pii.biometric
    description: Biometric template
    types: [text, binary, number]
    names: [biometric|voiceprint|faceprint, biometric|fingerprint|face|iris|retina template|scan|embedding|encoding]
