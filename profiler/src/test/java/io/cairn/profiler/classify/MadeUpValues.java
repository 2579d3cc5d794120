package io.cairn.profiler.classify;

import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Seeded values for generated columns. A template's {@code #} is a digit, {@code ?} a capital, {@code %} a hexadecimal
 * digit, and {@code <list>} an entry of a list in {@code vocabulary.txt} or a computed value.
 */
final class MadeUpValues {
    private static final Pattern SLOT = Pattern.compile("<(\\w+)>|[#?%]");

    private final Random random;
    private final Map<String, List<String>> vocabulary = new HashMap<>();

    MadeUpValues(Random random) {
        this.random = random;
        for (String line : WordLists.text("vocabulary.txt").lines().toList()) {
            List<String> parts = List.of(line.split(": ", 2));
            vocabulary
                    .computeIfAbsent(parts.get(0), key -> new ArrayList<>())
                    .addAll(List.of(parts.get(1).split(", ")));
        }
    }

    String fill(String template) {
        return SLOT.matcher(template)
                .replaceAll(slot -> Matcher.quoteReplacement(
                        switch (slot.group()) {
                            case "#" -> Integer.toString(random.nextInt(10));
                            case "?" -> Character.toString('A' + random.nextInt(26));
                            case "%" -> Integer.toHexString(random.nextInt(16));
                            default -> named(slot.group(1));
                        }));
    }

    private String named(String name) {
        return switch (name) {
            case "n" -> Integer.toString(1 + random.nextInt(250));
            case "date" ->
                LocalDate.of(1950, 1, 1).plusDays(random.nextInt(20_000)).toString();
            case "uuid" -> new UUID(random.nextLong(), random.nextLong()).toString();
            case "login" -> WordLists.fold(fill("?<family>")).replaceAll("[^a-z]", "");
            case "card" -> withLuhnDigit(fill(random.nextBoolean() ? "4##############" : "53#############"));
            case "imei" -> withLuhnDigit(fill("35############"));
            case "sin" -> withLuhnDigit(fill("4#######"));
            case "dni" -> dni(10_000_000 + random.nextInt(80_000_000));
            case "iban" -> germanIban(fill("3704############"));
            default -> pick(vocabulary.get(name));
        };
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String dni(int number) {
        return number + "TRWAGMYFPDXBNJZSQVHLCKE".substring(number % 23, number % 23 + 1);
    }

    private String germanIban(String start) {
        String account = start + fill("##");
        int remainder =
                new BigInteger(account + "131400").mod(BigInteger.valueOf(97)).intValue();
        return String.format(Locale.ROOT, "DE%02d%s", 98 - remainder, account);
    }

    private static String withLuhnDigit(String digits) {
        int sum = 0;
        for (int i = 0; i < digits.length(); i++) {
            int digit = digits.charAt(digits.length() - 1 - i) - '0';
            sum += i % 2 == 0 ? digit * 2 % 10 + digit / 5 : digit;
        }
        return digits + (10 - sum % 10) % 10;
    }
}
