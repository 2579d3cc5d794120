kinds:
  - tag: pii.national_id
    description: National identity or social insurance number
    names:
      - ssn|nino|aadhaar|aadhar|cpf|dni|nie|nif|curp|pesel|bsn|personnummer|nric|cedula|codice_fiscale|burgerservicenummer
      - national|natl|nat|citizen|government|govt|resident id|identifier|identity|identification|number|no
      - social security|insurance
      - national insurance
      - ni|identity|id_card|identity_card|personal_id|personal_identity number|no
      - sozialversicherungsnummer|personalausweis|securite_sociale
      - ^sin|nin|nir
    hints: [tax id|number, tin, pan, id number]
    values:
      - {label: are US social security numbers, pattern: '(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}', share: 0.7}
      - {label: are UK national insurance numbers, pattern: '[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z](?: ?\d\d){3} ?[A-D]', share: 0.95, distinct: 3}
      - {label: are Canadian SINs with a valid check digit, pattern: '[1-79]\d\d([ -]?)\d{3}\1\d{3}', check: luhn, share: 0.9, distinct: 5}
      - {label: are Aadhaar numbers with a valid check digit, pattern: '[2-9]\d{3}([ -]?)\d{4}\1\d{4}', check: verhoeff, share: 0.9, distinct: 5}
      - {label: are Indian PANs, pattern: '[A-Z]{3}P[A-Z]\d{4}[A-Z]', distinct: 3}
      - {label: are Brazilian CPFs with valid check digits, pattern: '\d{3}\.?\d{3}\.?\d{3}-?\d\d', check: brazilian_cpf, distinct: 3}
      - {label: are Spanish DNIs with a valid check letter, pattern: '[\dXYZ]-?\d{7}-?[A-Za-z]', check: spanish_dni, distinct: 3}
      - {label: are French NIRs with a valid key, pattern: '[12][\d ]{14,20}', check: french_nir, distinct: 3}
      - {label: are Italian fiscal codes with a valid check letter, pattern: '[A-Z]{6}\w{10}', check: italian_fiscal_code, distinct: 2}
      - {label: are Dutch BSNs with a valid check digit, pattern: '\d{9}', check: dutch_bsn, share: 0.9, distinct: 5}
      - {label: are Polish PESELs with a valid check digit, pattern: '\d\d[0-3]\d[0-3]\d{6}', check: polish_pesel, share: 0.9, distinct: 5}
      - {label: are Swedish personal numbers with a valid check digit, pattern: '(?:19|20)?\d\d[01]\d[0-3]\d-?\d{4}', check: swedish_personal_number, share: 0.9, distinct: 5}
      - {label: are Chinese resident ids with a valid check digit, pattern: '\d{6}(?:19|20)\d{9}[\dXx]', check: chinese_resident_id, distinct: 3}
      - {label: are Mexican CURPs, pattern: '[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d'}
      - {label: contain a US social security number, contains: '(?<=[\p{L}:] )(?!000|666|9)\d{3}-\d\d-\d{4}\b(?!-)', share: 0.1, distinct: 2, confidence: 0.7}
    shapes:
      - &document_number {label: are written as document numbers are, pattern: '(?=(?:\D*\d){4})(?!\d{4}-\d\d-\d\d)[A-Za-z\d][A-Za-z\d ./-]{5,24}'}

  - tag: pii.passport
    description: Passport number
    names: [passport|passeport|pasaporte|passaporto|passaporte|paspoort|reisepass|passnummer, passport id, travel document]
    values:
      - {label: are machine-readable passport lines, pattern: '(?s)P[A-Z<][A-Z]{3}[A-Z<]{39}.*'}
    shapes: [*document_number]

  - tag: pii.drivers_license
    description: Driving licence number
    names:
      - driver|drivers|driver_s|driving license|licence|lic
      - dl number|num|no
      - fuhrerschein|fuehrerschein|permis_de_conduire|rijbewijs|cnh
    in_context:
      - {names: [license|licence number|num|no], near: [driver]}
    shapes: [*document_number]

  - tag: pii.tax_id
    description: Taxpayer number
    names: [tax|taxpayer id|identifier|identification|number|no, tax file number, itin|utr|tfn|steuernummer|steuer_id, ^tin]
    not_names: [sales|company|vat tax id|number]
    values:
      - {label: are US individual taxpayer numbers, pattern: '9\d\d-[5-9]\d-\d{4}', distinct: 3}
    shapes: [*document_number]

  - tag: pii.health_id
    description: Patient or health insurance number
    names:
      - mrn|nhs|medicare|medicaid|krankenversichertennummer
      - medical record number|num|no
      - health insurance|card|plan number|num|no|id
    values:
      - {label: are NHS numbers with a valid check digit, pattern: '[4-7]\d\d ?\d{3} ?\d{4}', check: nhs_number, share: 0.95, distinct: 8}
    shapes: [*document_number]

  - tag: pii.license_plate
    description: Vehicle registration plate
    types: [text]
    names:
      - license|licence|number|registration|vehicle|car plate
      - plate number|num|no
      - vehicle registration|reg
      - kennzeichen|immatriculation|kenteken|targa
    shapes:
      - {label: are written as plates are, pattern: '(?=.*\d)[\p{L}\d][\p{L}\d -]{3,11}'}

  - tag: pii.vehicle_id
    description: Vehicle identification number
    types: [text]
    names: [vin, vehicle identification, chassis number|no, fahrgestellnummer]
    values:
      - {label: are VINs with a valid check digit, pattern: '(?=.*[A-Z])\w{17}', check: vin, distinct: 3}
    shapes:
      - {label: have the 17 characters of a VIN, pattern: '[A-Za-z\d]{17}'}

  - tag: pii.birth_date
    description: Date or year of birth
    types: [date, text, number]
    names:
      - dob|birthday|bday|bdate|born|yob|geburtsdatum|geburtstag|naissance|nacimiento|nascimento|nascita|geboortedatum
      - birth|brth date|dt|day|year|yr|datetime
      - date|dt|year of birth
      - date|dt birth
      - born on|at
      - ^birth
    shapes:
      - {label: are dates or years, pattern: '(?:1[89]|20)\d\d(?:[01]\d[0-3]\d)?|\d{1,4}[./-]\d\d?[./-]\d{1,4}(?:[ T].*)?|(?=.*\p{L}{3})(?=.*\d\d)[\p{L}\d ,./-]{8,24}|-?\d{8,13}'}

  - tag: pii.birth_place
    description: Place of birth
    types: [text]
    names: [birth place|city|town, place|city|town of birth, geburtsort, lieu de naissance, lugar de nacimiento]
    shapes:
      - {label: are words, pattern: '\p{L}\D+'}
