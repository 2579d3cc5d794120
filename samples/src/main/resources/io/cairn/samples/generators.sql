-- Every value is a function of a row's number and a label, so the data does not depend on threads or order.
create temporary macro roll(n, label, sides) as
    cast(cast('0x' || md5(label || n)[1:12] as bigint) % sides as integer);

create temporary macro pick(n, label, choices) as choices[1 + roll(n, label, len(choices))];

create temporary macro digits(n, label, width) as
    lpad(cast(roll(n, label, cast(10 ** width as bigint)) as varchar), width, '0');

create temporary macro given_name(n) as pick(n, 'given', [
    'Aisha', 'Alejandro', 'Anna', 'Ben', 'Carla', 'Chloe', 'Daniel', 'David', 'Elena', 'Emily', 'Farid', 'Grace',
    'Hannah', 'Hiro', 'Ingrid', 'Isaac', 'James', 'Julia', 'Kwame', 'Laura', 'Liam', 'Lucia', 'Marcus', 'Maria',
    'Michael', 'Nadia', 'Noah', 'Olivia', 'Omar', 'Peter', 'Priya', 'Rosa', 'Samuel', 'Sarah', 'Thomas', 'Wei', 'Zoë']);

create temporary macro family_name(n) as pick(n, 'family', [
    'Adams', 'Alvarez', 'Baker', 'Bennett', 'Brown', 'Campbell', 'Chen', 'Clark', 'Davis', 'Dubois', 'Evans', 'Fischer',
    'Garcia', 'Haddad', 'Hughes', 'Ito', 'Johnson', 'Kim', 'Kowalski', 'Larsen', 'Lopez', 'Martin', 'Miller', 'Murphy',
    'Nguyen', 'O''Brien', 'Okafor', 'Patel', 'Reyes', 'Rossi', 'Singh', 'Smith', 'Taylor', 'Walker', 'Wilson', 'Young']);

create temporary macro person_name(n) as given_name(n) || ' ' || family_name(n);

create temporary macro mailbox(n) as
    lower(strip_accents(given_name(n)) || '.' || replace(family_name(n), '''', '')) || n;

create temporary macro email_address(n) as
    mailbox(n) || '@' || pick(n, 'domain', ['example.com', 'example.net', 'example.org']);

-- 555-0100 to 555-0199 are set aside for fiction.
create temporary macro phone_number(n) as
    '+1 ' || pick(n, 'area', ['206', '208', '303', '406', '415', '503', '801', '802']) || '-555-01' || digits(n, 'line', 2);

-- These three networks are set aside for documentation.
create temporary macro documentation_ip(n) as
    pick(n, 'network', ['192.0.2.', '198.51.100.', '203.0.113.']) || (1 + roll(n, 'host', 254));

-- Luhn's check digit for 15 digits, of which those in odd places are doubled.
create temporary macro with_luhn_digit(body) as
    body || (10 - list_sum([
        if(place % 2 = 1, [0, 2, 4, 6, 8, 1, 3, 5, 7, 9][cast(body[place] as integer) + 1], cast(body[place] as integer))
        for place in range(1, 16)]) % 10) % 10;

-- 131400 is "DE00" as ISO 13616 counts it.
create temporary macro german_iban(account) as
    'DE' || lpad(cast(98 - cast(account || '131400' as hugeint) % 97 as varchar), 2, '0') || account;
