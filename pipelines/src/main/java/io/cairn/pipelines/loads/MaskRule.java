package io.cairn.pipelines.loads;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A value of {@code mask}: {@code algorithm[:parameter]}.
 *
 * @param parameter as given, or the algorithm's default; empty if it takes none. An HMAC's is a secret.
 */
public record MaskRule(Algorithm algorithm, String parameter) {
    /** The ways to mask a value. */
    public enum Algorithm {
        HASH,
        SHA256,
        MD5,
        HMAC,
        REDACT,
        FIXED,
        STARS,
        PARTIAL,
        FIRST_LETTER,
        EMAIL,
        PHONE,
        CREDIT_CARD,
        SSN,
        UUID,
        SEQUENTIAL,
        RANDOM,
        ROUND,
        RANGE,
        NOISE,
        DATE_SHIFT,
        YEAR_ONLY,
        MONTH_YEAR;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final String COUNT = "\\d{1,6}";
    private static final String POSITIVE = "(?=.*[1-9])(\\d{1,18}(\\.\\d{1,18})?|\\.\\d{1,18})";

    /** The parameter is all that follows the first colon. Throws {@link CairnException}, which never repeats it. */
    public static MaskRule parse(String text) {
        String[] parts = text.split(":", 2);
        Algorithm algorithm = algorithm(parts[0].strip());
        String given = parts.length == 2 ? parts[1] : null;
        return new MaskRule(
                algorithm,
                switch (algorithm) {
                    case HMAC -> checked(algorithm, requireNonNullElse(given, ""), "(?s).+", "a key, as in hmac:KEY");
                    case FIXED -> requireNonNullElse(given, "MASKED");
                    case PARTIAL ->
                        checked(
                                algorithm,
                                requireNonNullElse(given, "2").strip(),
                                COUNT,
                                "a whole number of characters");
                    case DATE_SHIFT ->
                        checked(
                                algorithm,
                                requireNonNullElse(given, "30").strip(),
                                "(?=.*[1-9])" + COUNT,
                                "a whole number of days above 0");
                    case ROUND ->
                        checked(algorithm, requireNonNullElse(given, "10").strip(), POSITIVE, "a number above 0");
                    case RANGE ->
                        checked(algorithm, requireNonNullElse(given, "100").strip(), POSITIVE, "a number above 0");
                    case NOISE ->
                        checked(algorithm, requireNonNullElse(given, "0.1").strip(), POSITIVE, "a fraction above 0");
                    default -> checked(algorithm, requireNonNullElse(given, ""), "", "no parameter");
                });
    }

    private static Algorithm algorithm(String name) {
        return Stream.of(Algorithm.values())
                .filter(algorithm -> algorithm.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new CairnException(
                        ErrorCode.INVALID_ARGUMENT,
                        "'" + name.replaceFirst("(?s)\\W.*", "...") + "' is not a mask. Use one of: "
                                + Stream.of(Algorithm.values())
                                        .map(Algorithm::toString)
                                        .collect(joining(", ")) + "."));
    }

    private static String checked(Algorithm algorithm, String parameter, String pattern, String wanted) {
        if (!parameter.matches(pattern)) {
            throw new CairnException(ErrorCode.INVALID_ARGUMENT, "The mask " + algorithm + " takes " + wanted + ".");
        }
        return parameter;
    }

    /** Whether equal values always mask alike and others never do, as a merge key needs. */
    public boolean isHash() {
        return algorithm == Algorithm.HASH
                || algorithm == Algorithm.SHA256
                || algorithm == Algorithm.MD5
                || algorithm == Algorithm.HMAC;
    }

    /** Fit to show: an HMAC's key is left out. */
    @Override
    public String toString() {
        return algorithm + (parameter.isEmpty() || algorithm == Algorithm.HMAC ? "" : ":" + parameter);
    }
}
