package io.cairn.profiler.classify;

import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.validator.routines.CreditCardValidator;
import org.apache.commons.validator.routines.IBANValidator;
import org.apache.commons.validator.routines.InetAddressValidator;
import org.apache.commons.validator.routines.checkdigit.LuhnCheckDigit;
import org.apache.commons.validator.routines.checkdigit.VerhoeffCheckDigit;

/** The tests that a pattern cannot express. A kinds file names them in lower case. */
enum ValueCheck implements Predicate<String> {
    LUHN,
    VERHOEFF,
    PAYMENT_CARD,
    IBAN,
    IP_ADDRESS,
    PHONE,
    BRAZILIAN_CPF,
    CHINESE_RESIDENT_ID,
    DUTCH_BSN,
    FRENCH_NIR,
    ITALIAN_FISCAL_CODE,
    POLISH_PESEL,
    SPANISH_DNI,
    SWEDISH_PERSONAL_NUMBER,
    NHS_NUMBER,
    VIN,
    FULL_NAME,
    GIVEN_NAME,
    FAMILY_NAME,
    NAME_HANDLE,
    PLACE_OR_THING,
    STREET_ADDRESS;

    private static final Pattern SEPARATORS = Pattern.compile("[ ./-]");
    private static final Pattern PREFIX_LENGTH = Pattern.compile("/(?:32|128)$");
    private static final CreditCardValidator CARDS = CreditCardValidator.genericCreditCardValidator(13, 19);

    @Override
    public boolean test(String value) {
        return switch (this) {
            case LUHN -> LuhnCheckDigit.LUHN_CHECK_DIGIT.isValid(compact(value));
            case VERHOEFF -> VerhoeffCheckDigit.VERHOEFF_CHECK_DIGIT.isValid(compact(value));
            case PAYMENT_CARD -> CARDS.isValid(compact(value));
            case IBAN -> IBANValidator.getInstance().isValid(compact(value));
            case IP_ADDRESS ->
                InetAddressValidator.getInstance()
                        .isValid(PREFIX_LENGTH.matcher(value).replaceFirst(""));
            case PHONE -> PhoneNumbers.isPhoneNumber(value);
            case BRAZILIAN_CPF -> CheckDigits.isBrazilianCpf(compact(value));
            case CHINESE_RESIDENT_ID -> CheckDigits.isChineseResidentId(compact(value));
            case DUTCH_BSN -> CheckDigits.isDutchBsn(compact(value));
            case FRENCH_NIR -> CheckDigits.isFrenchNir(compact(value));
            case ITALIAN_FISCAL_CODE -> CheckDigits.isItalianFiscalCode(compact(value));
            case POLISH_PESEL -> CheckDigits.isPolishPesel(compact(value));
            case SPANISH_DNI -> CheckDigits.isSpanishDni(compact(value));
            case SWEDISH_PERSONAL_NUMBER -> CheckDigits.isSwedishPersonalNumber(compact(value));
            case NHS_NUMBER -> CheckDigits.isNhsNumber(compact(value));
            case VIN -> CheckDigits.isVin(compact(value));
            case FULL_NAME -> PersonNames.isFullName(value);
            case GIVEN_NAME -> PersonNames.isGivenName(value);
            case FAMILY_NAME -> PersonNames.isFamilyName(value);
            case NAME_HANDLE -> PersonNames.isNameHandle(value);
            case PLACE_OR_THING -> PersonNames.isPlaceOrThing(value);
            case STREET_ADDRESS -> StreetAddresses.isAddress(value);
        };
    }

    private static String compact(String value) {
        return SEPARATORS.matcher(value).replaceAll("").toUpperCase(Locale.ROOT);
    }
}
