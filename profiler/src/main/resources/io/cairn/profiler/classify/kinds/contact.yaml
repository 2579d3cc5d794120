kinds:
  - tag: pii.email
    description: E-mail address
    types: [text]
    names: [email, email|mail address|addr, courriel, correo, correo electronico, adresse mail|email, email adresse]
    likely_names: [^mail]
    values:
      - label: are e-mail addresses
        pattern: '(?:mailto:)?(?!git@)[^\s@:/]{1,64}@(?:[\p{L}\d-]{1,63}\.){1,8}(?!png|jpe?g|gif|svg|webp)\p{L}{2,24}'
        share: 0.2
        confidence: 0.9
      - label: contain an e-mail address
        contains: '(?<=^|[\s<>(,;"=])(?!git@)[\w.+-]{1,64}@(?:[A-Za-z\d-]{1,63}\.){1,8}(?!png|jpe?g|gif|svg|webp)[A-Za-z]{2,24}\b'
        share: 0.05
        confidence: 0.7
    shapes:
      - {label: have an @ between two words, pattern: '[^\s@*]+@\S+'}

  - tag: pii.phone
    description: Telephone or fax number
    names:
      - phone|telephone|tel|phn|fax|telefax|mobile|cellphone|msisdn|landline|whatsapp
      - telefon|telefono|telefone|telefoon|telefonnummer|rufnummer|handy|celular|cellulare|movil
      - contact|cell|mob|ph number|num|no|nr
      - ^cell
    hints: [contact, caller, callee]
    not_names: [saxophone|microphone|headphone|automobile, isbn, sku, part, serial, tracking, invoice, order]
    values:
      - label: are telephone numbers
        pattern: '(?![+]\d+\.\d+$)(?:\+\d[\d ()./-]{6,22}|0\d{1,4}[ -]\d[\d -]{5,11}|0\d(?:\.\d\d){4})(?: ?(?:x|ext\.?) ?\d{1,6})?'
        check: phone
        unless: {pattern: '\d\d-\d\d-\d{4}|\d{3}-\d\d-\d{4}|\d{5}-\d{4}|\d{3}[ -]\d{3}[ -]\d{3}'}
        share: 0.7
        distinct: 2
      - label: are written as telephone numbers
        pattern: '(?:\+?\d{1,3}[ .-]?)?\(\d{1,5}\) ?\d[\d .-]{4,12}\d(?: ?x\d{1,6})?|(?:\+?1[ .-])?\d{3}([.-])\d{3}\1\d{4}(?: ?x\d{1,6})?|\+\d{1,3}(?:[ -]\d{1,8}){2,5}'
        share: 0.4
        distinct: 2
        confidence: 0.75
      - {label: are North American telephone numbers, pattern: '1?[2-9]\d\d ?\d{3} ?\d{4}', check: phone, share: 0.95, distinct: 10, confidence: 0.7}
      - {label: contain a telephone number, contains: '(?<=[\p{L}:] )(?:\+\d[\d ()-]{7,18}\d|\(\d{3}\) ?\d{3}-\d{4}|\d{3}-\d{3}-\d{4})\b', check: phone, share: 0.1, distinct: 2, confidence: 0.7}
    shapes:
      - {label: have the digits of a telephone number, pattern: '(?!\d{4}-\d\d-\d\d)(?:[ ()+./-]{0,3}\d){6,17}(?: ?(?i:x|ext\.?) ?\d{1,6})?'}

  - tag: pii.person_name
    description: A person's name, whole or in part
    types: [text]
    names:
      - first|last|middle|given|family|maiden|birth|sur|fore|nick|christian name|nm
      - fname|lname|mname|middle_initial|name_first|name_given|name_family|name_last|name_middle|patronymic
      - vorname|nachname|familienname|geburtsname|prenom|nom_de_famille|apellido|sobrenome|cognome|voornaam|achternaam
      - nombre|nome completo
      - employee|emp|person|people|patient|student|staff|contact|spouse|mother|father|guardian|passenger|cardholder|holder name|nm
      - name on card
    likely_names:
      - full|legal|real|preferred name|nm
      - customer|cust|client|member|guest|applicant|candidate|teacher|doctor|physician|driver|manager|supervisor name|nm
      - author|actor|player|reviewer|recipient|beneficiary|owner|tenant|donor|buyer|rep|salesperson|child|kin name|nm
    hints:
      - person|employee|contact|customer|client|patient|student|manager|supervisor|author|actor|director|composer
      - owner|assignee|reviewer|approver|recipient|passenger|guest|salesperson|rep|cardholder|spouse|kin|teacher|doctor
      - created|updated|modified|approved|signed by
      - user|display|billing|shipping name
      - ^first|last|given|nom|nombre|nome|naam
    not_names:
      - product|item|article|model|brand|make|manufacturer|company|business|organization|organisation|org|firm|employer
      - vendor|supplier|shipper|carrier|store|shop|publisher|label|bank|airline|school|university|hospital|hotel|restaurant
      - city|town|village|county|state|province|region|territory|district|country|nation|place|location|street|airport|station
      - film|movie|track|song|album|playlist|book|title|genre|category|subcategory|type|class|tag|language|color|colour
      - department|dept|team|club|group|project|campaign|plan|event|course|role|status|month|day|currency|theme|font
      - file|host|server|table|column|schema|database|repo|repository|package|app|pet|dog|cat|breed|species|storm|vessel|room
      - stadt|ort|ville|ciudad|cidade|citta|pays|pais|firma|produkt|produit|producto|empresa
    in_context:
      - names: [^name|nom|nombre|nome|naam]
        near: [dob, birth date, date of birth, ssn, gender, surname, prenom, vorname, apellido, cognome, sobrenome]
    values:
      - {label: are people's full names, check: full_name, unless: {check: place_or_thing}, share: 0.55, distinct: 3, confidence: 0.75}
      - {label: are known given names, check: given_name, unless: {check: place_or_thing}, share: 0.5, distinct: 5, confidence: 0.7}
      - {label: are known family names, check: family_name, unless: {check: place_or_thing}, share: 0.3, distinct: 5, confidence: 0.65}
      # No list knows most of the world's family names, but towns and things seldom come as single words only.
      - {label: are known family names and nearly all others are single words, check: family_name, unless: [{check: place_or_thing}, {contains: '[\s\d]'}], share: 0.16, distinct: 12, confidence: 0.6}
    shapes:
      - {label: are written as names are, pattern: '\p{L}[\p{L}\p{M}''’.,() -]{0,80}'}

  - tag: pii.address
    description: Street address or postal code
    types: [text]
    names:
      - address|addr|street|adresse|anschrift|strasse|direccion|domicilio|endereco|logradouro|indirizzo|adres|straat|rue|calle
      - street name
    not_names:
      - web|website|url|internet|network|server|host|memory|base|start|cell|register|contract|bus|node|remote|local address|addr
    values:
      - {label: are street addresses, check: street_address, share: 0.45, distinct: 2}
    shapes:
      - {label: are written as address lines are, pattern: '(?s)(?!0x|\w+://)(?=.*\p{L})(?=.*[\s\p{IsHan}])[^@]{3,300}|#? ?\d{1,5}[A-Za-z]?|\p{L}{4,40}(?i:stra(?:ss|ß)e|str\.?|weg|straat|gatan)'}

  - tag: pii.address
    names:
      - zip|zipcode|postcode|postal|plz|postleitzahl|cep|pincode|eircode
      - zip|postal|post code|cd
      - code|codigo|codice postal|postale
    values:
      - {label: are British postcodes, pattern: '[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}', distinct: 3}
      - {label: are Canadian postal codes, pattern: '[ABCEGHJ-NPRSTVXY]\d[A-Z] \d[A-Z]\d', distinct: 3}
    shapes:
      - {label: are written as postal codes are, pattern: '(?=.*\d)[A-Za-z\d][A-Za-z\d -]{2,9}'}

  - tag: pii.geo_location
    description: Coordinates of a place
    types: [text, number, binary]
    names:
      - latitude|longitude|latitud|longitud|breitengrad|laengengrad|geolocation|geohash|gps|latlng|latlon|latlong
      - geo|gps|spatial location|point|position|coordinate|coord
      - geo|gps lat|lon|lng|long
    likely_names: [coordinates]
    hints: [location, position, coord, coordinate, point, geom, geo]
    in_context:
      - {names: [lat], near: [lon, lng, long, longitude]}
      - {names: [lon, lng, long], near: [lat, latitude]}
    values:
      - {label: are pairs of latitude and longitude, pattern: '\(?-?[1-8]?\d\.\d{4,}, ?-?(?:1[0-7]\d|\d?\d)\.\d{4,}\)?', unless: {pattern: '\(?-?0\.\d+, ?-?0\.\d+\)?'}, distinct: 3, confidence: 0.75}
      - {label: are points in degrees, pattern: '(?i)(?:SRID=4326;)?POINT ?\(-?1?\d?\d\.\d{3,} -?\d?\d\.\d{3,}\)|0101000020E6100000\p{XDigit}{32}'}
    shapes:
      - {label: are degrees or encoded points, pattern: '[+-]?(?:1[0-8]\d|\d?\d)(?:[.,]\d+)?|-?\d{7,10}|.*\d°.*|\(?-?\d+\.\d+[, ]+-?\d+\.\d+\)?|(?:0x|\\x)?\p{XDigit}{40,}|(?=.*[a-z])(?=.*\d)[\db-hjkmnp-z]{6,12}'}

  - tag: pii.social_profile
    description: Account on a social network
    types: [text]
    names: [twitter|linkedin|facebook|instagram|tiktok|skype|telegram handle|profile|url|account|username]
    values:
      - {label: are links to personal profiles, pattern: '(?:https?://)?(?:\w+\.)?linkedin\.com/in/\S+'}
    shapes:
      - {label: are handles or links, pattern: '(?=.*\p{L})\S{2,200}'}
