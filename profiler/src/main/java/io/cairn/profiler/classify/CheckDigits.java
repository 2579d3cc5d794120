package io.cairn.profiler.classify;

import java.util.stream.IntStream;
import org.apache.commons.validator.routines.checkdigit.LuhnCheckDigit;

/** The check digits of identifiers that Commons Validator does not know. Each takes upper case without separators. */
final class CheckDigits {
    private static final String DNI_LETTERS = "TRWAGMYFPDXBNJZSQVHLCKE";
    private static final int[] FISCAL_CODE_ODD_VALUES = {
        1, 0, 5, 7, 9, 13, 15, 17, 19, 21, 2, 4, 18, 20, 11, 3, 6, 8, 12, 14, 16, 10, 22, 25, 24, 23
    };
    private static final String VIN_VALUES = "0123456789.ABCDEFGH..JKLMN.P.R..STUVWXYZ";

    private CheckDigits() {}

    static boolean isBrazilianCpf(String id) {
        return isDigits(id, 11)
                && id.chars().distinct().count() > 1
                && weigh(id, 10, 9, 8, 7, 6, 5, 4, 3, 2) * 10 % 11 % 10 == digit(id, 9)
                && weigh(id, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2) * 10 % 11 % 10 == digit(id, 10);
    }

    /** A citizen's DNI, or a foreigner's NIE, whose first letter stands for a digit. */
    static boolean isSpanishDni(String id) {
        if (id.length() != 9) {
            return false;
        }
        int prefix = "XYZ".indexOf(id.charAt(0));
        String number = prefix < 0 ? id.substring(0, 8) : prefix + id.substring(1, 8);
        return isDigits(number, 8) && DNI_LETTERS.charAt(Integer.parseInt(number) % 23) == id.charAt(8);
    }

    static boolean isFrenchNir(String id) {
        return isDigits(id, 15) && 97 - Long.parseLong(id, 0, 13, 10) % 97 == Long.parseLong(id, 13, 15, 10);
    }

    static boolean isDutchBsn(String id) {
        return isDigits(id, 9) && weigh(id, 9, 8, 7, 6, 5, 4, 3, 2, -1) % 11 == 0;
    }

    static boolean isPolishPesel(String id) {
        return isDigits(id, 11) && weigh(id, 1, 3, 7, 9, 1, 3, 7, 9, 1, 3, 1) % 10 == 0;
    }

    static boolean isSwedishPersonalNumber(String id) {
        return (isDigits(id, 10) || isDigits(id, 12))
                && LuhnCheckDigit.LUHN_CHECK_DIGIT.isValid(id.substring(id.length() - 10));
    }

    static boolean isChineseResidentId(String id) {
        return id.length() == 18
                && isDigits(id.substring(0, 17), 17)
                && "10X98765432".charAt(weigh(id, 7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2) % 11)
                        == id.charAt(17);
    }

    static boolean isItalianFiscalCode(String id) {
        if (id.length() != 16 || !id.chars().allMatch(c -> (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z'))) {
            return false;
        }
        int sum = 0;
        for (int i = 0; i < 15; i++) {
            int value = id.charAt(i) - (id.charAt(i) <= '9' ? '0' : 'A');
            sum += i % 2 == 0 ? FISCAL_CODE_ODD_VALUES[value] : value;
        }
        return 'A' + sum % 26 == id.charAt(15);
    }

    static boolean isNhsNumber(String id) {
        return isDigits(id, 10) && weigh(id, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1) % 11 == 0;
    }

    static boolean isVin(String id) {
        if (id.length() != 17 || id.chars().anyMatch(c -> VIN_VALUES.indexOf(c) < 0)) {
            return false;
        }
        StringBuilder digits = new StringBuilder();
        id.chars().forEach(c -> digits.append(VIN_VALUES.indexOf(c) % 10));
        int sum = weigh(digits.toString(), 8, 7, 6, 5, 4, 3, 2, 10, 0, 9, 8, 7, 6, 5, 4, 3, 2);
        return "0123456789X".charAt(sum % 11) == id.charAt(8);
    }

    private static boolean isDigits(String id, int length) {
        return id.length() == length && id.chars().allMatch(c -> c >= '0' && c <= '9');
    }

    private static int weigh(String id, int... weights) {
        return IntStream.range(0, weights.length)
                .map(i -> weights[i] * digit(id, i))
                .sum();
    }

    private static int digit(String id, int position) {
        return id.charAt(position) - '0';
    }
}
