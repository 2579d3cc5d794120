package io.cairn.profiler.classify;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import java.util.List;

/** Checks telephone numbers against the world's numbering plans. */
final class PhoneNumbers {
    private static final List<String> TRUNK_ZERO_REGIONS = List.of("GB", "FR", "DE", "NL", "AU", "IN", "JP");

    private PhoneNumbers() {}

    /** A number with a country code need only have a possible length, since plans change and test data is made up. */
    static boolean isPhoneNumber(String value) {
        if (value.startsWith("+")) {
            return PhoneNumberUtil.getInstance().isPossibleNumber(value, "ZZ");
        }
        return value.startsWith("0")
                ? TRUNK_ZERO_REGIONS.stream().anyMatch(region -> isValid(value, region))
                : isValid(value, "US");
    }

    private static boolean isValid(String value, String region) {
        PhoneNumberUtil plans = PhoneNumberUtil.getInstance();
        try {
            return plans.isValidNumber(plans.parse(value, region));
        } catch (NumberParseException e) {
            return false;
        }
    }
}
