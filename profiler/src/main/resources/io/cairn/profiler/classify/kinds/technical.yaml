kinds:
  - tag: pii.ip_address
    description: IP address
    names: [ip, ipv, ip|ipv_4|ipv_6|remote|client|inet addr|address, adresse|direccion ip]
    hints: [host, address, addr]
    not_names: [version, release, build, firmware, oid, netmask, subnet mask, section]
    values:
      - label: are IP addresses
        pattern: '(?:\d{1,3}\.){3}\d{1,3}(?:/32)?|[\p{XDigit}:.]*:[\p{XDigit}:.]*:[\p{XDigit}.]*(?:/128)?'
        check: ip_address
        unless: {pattern: '(?!10\.)1?\d\.[12]?\d\.\d+\.\d+'}
        share: 0.7
    shapes:
      - {label: are written as IP addresses are, pattern: '(?:\d{1,3}\.){3}\d{1,3}(?:[/:]\d+)?(?:,.*)?|[\p{XDigit}:]*:[\p{XDigit}:./]+|\d{8,10}'}

  - tag: pii.mac_address
    description: Network hardware address
    types: [text]
    names: [mac, bssid, mac|hardware|hw|ethernet address|addr]
    values:
      - {label: are MAC addresses, pattern: '\p{XDigit}{2}([:-])(?:\p{XDigit}{2}\1){4}\p{XDigit}{2}'}
    shapes:
      - {label: have twelve hexadecimal digits, pattern: '(?:\p{XDigit}[:.-]?){12}'}

  - tag: pii.device_id
    description: Identifier of a personal device
    types: [text, number, uuid]
    names: [imei|imsi|iccid|idfa|idfv|gaid|udid, advertising|android id, device fingerprint]
    values:
      - {label: are IMEIs with a valid check digit, pattern: '(?:35|86|01|99)-?\d{6}-?\d{6}-?\d', check: luhn, share: 0.9, distinct: 4}
    shapes:
      - {label: are long codes, pattern: '(?=.*\d)[\w-]{14,128}'}

  - tag: pii.username
    description: Login name
    types: [text]
    names:
      - username|uname|login|logon|benutzername|gebruikersnaam|nom_d_utilisateur|nombre_de_usuario|sam_account_name
      - user|usr|login|logon|screen name|nm
      - login|logon id
      - user handle
      - ^usuario|benutzer|utilisateur
    not_names: [last|first|failed login|logon]
    in_context:
      - {names: [^user, ^handle, ^user id, ^account], near: [password, passwd, pwd]}
    values:
      - {label: are logins made of people's names, check: name_handle, share: 0.3, distinct: 5, confidence: 0.7}
      - {label: are logins in a Windows domain, pattern: '[A-Za-z][\w-]{2,20}\\[\p{Ll}][\p{Ll}.-]{1,24}\d{1,3}', distinct: 5, confidence: 0.7}
    shapes:
      - {label: are single words, pattern: '(?=.*\p{L})(?!\p{XDigit}{8}-|\d{4}-\d\d)[\p{L}\d@][\p{L}\d._@\\+''-]{1,63}'}

  - tag: pii.credential
    description: Password, key or token, hashed or not
    types: [text, binary, uuid]
    names:
      - password|passwd|pwd|passphrase|passcode|passwort|kennwort|mot_de_passe|contrasena|senha|wachtwoord|secret
      - password|passwd|pwd|pass|pw hash|digest|salt
      - hashed|encrypted|crypted password|pwd|pass
      - api|secret|private|access key
      - api|access|refresh|auth|bearer|session|reset|oauth|remember token
      - security|secret answer
    hints: [token, hash, key, credential]
    in_context:
      - {names: [^pass|pw|salt|token], near: [user, username, login, password]}
    values:
      - {label: are password hashes, pattern: '\$(?:2[abxy]?|argon2(?:id?|d)|scrypt|pbkdf2[\w-]*|[156y])\$\S{20,}|pbkdf2[_:]sha\d+\S{20,}|SCRAM-SHA-256\$\S+', share: 0.5, confidence: 0.9}
      - {label: are access tokens or keys, pattern: 'eyJ[\w-]+\.[\w-]+(?:\.[\w-]*)?|A[KS]IA[A-Z\d]{16}|gh[pousr]_\w{30,}|[sr]k_(?:live|test)_\w{16,}|xox[abprs]-[\w-]{10,}', share: 0.3, confidence: 0.9}
      - {label: contain a private key or a password, contains: '-----BEGIN [A-Z ]{0,12}PRIVATE KEY|://[^\s:/@]{1,64}:[^\s/@*]{1,128}@', share: 0.1}
    shapes:
      - {label: are long enough to be secrets, pattern: '(?s)(?![*xX]+$|\d{4}-\d\d-\d\d).{4,}'}
