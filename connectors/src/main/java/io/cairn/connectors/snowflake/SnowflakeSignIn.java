package io.cairn.connectors.snowflake;

import io.cairn.connectors.warehouse.WarehouseAddress;
import io.cairn.core.Address;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns an address's credentials into the driver's settings. Ways that open a browser or ask a cloud are not offered. */
final class SnowflakeSignIn {
    private static final String PASSWORD = "snowflake";
    private static final String KEY_PAIR = "snowflake_jwt";
    private static final String ACCESS_TOKEN = "programmatic_access_token";
    private static final String OAUTH = "oauth";
    private static final Pattern PEM = Pattern.compile("(?s)-----BEGIN ([A-Z ]*PRIVATE KEY)-----(.*?)-----END");

    private SnowflakeSignIn() {}

    static Map<String, String> settings(Address address, WarehouseAddress checked) {
        String implied = checked.parameter("private_key").isPresent()
                ? KEY_PAIR
                : checked.parameter("token").isPresent() ? ACCESS_TOKEN : PASSWORD;
        String way = checked.parameter("authenticator").orElse(implied).toLowerCase(Locale.ROOT);
        Function<String, String> required = name -> checked.parameter(name)
                .orElseThrow(() -> checked.invalid(
                        "needs a " + name + (way.equals(PASSWORD) ? ", a private_key or a token" : " for " + way)));
        Map<String, String> settings = new HashMap<>(Map.of("authenticator", way));
        switch (way) {
            case PASSWORD -> settings.put("password", required.apply("password"));
            case ACCESS_TOKEN, OAUTH -> settings.put("token", required.apply("token"));
            case KEY_PAIR -> {
                String passphrase = checked.parameter("private_key_passphrase").orElse("");
                settings.put(
                        "private_key_base64",
                        Base64.getEncoder()
                                .encodeToString(pem(required.apply("private_key"), !passphrase.isEmpty())
                                        .getBytes(StandardCharsets.UTF_8)));
                if (!passphrase.isEmpty()) {
                    settings.put("private_key_pwd", passphrase);
                }
            }
            default ->
                throw checked.invalid(
                        "needs an authenticator out of: " + String.join(", ", PASSWORD, KEY_PAIR, ACCESS_TOKEN, OAUTH));
        }
        Optional<String> user = address.user().or(() -> checked.parameter("user"));
        if (user.isEmpty() && !way.equals(OAUTH)) {
            throw checked.invalid("needs a user before the account");
        }
        user.ifPresent(name -> settings.put("user", name));
        return settings;
    }

    /** Takes a PEM file's text, that text in Base64, or the key between its first and last line. */
    private static String pem(String key, boolean encrypted) {
        String text = key.replace("\\n", "\n");
        Matcher whole = PEM.matcher(text.contains("-----") ? text : decoded(text));
        if (whole.find()) {
            return whole.group(2).contains("Proc-Type:")
                    ? whole.group() + " " + whole.group(1) + "-----\n"
                    : pem(whole.group(1), whole.group(2));
        }
        return pem(encrypted ? "ENCRYPTED PRIVATE KEY" : "PRIVATE KEY", text);
    }

    private static String pem(String label, String body) {
        return "-----BEGIN " + label + "-----\n" + body.replaceAll("\\s", "") + "\n-----END " + label + "-----\n";
    }

    private static String decoded(String base64) {
        try {
            return new String(Base64.getMimeDecoder().decode(base64), StandardCharsets.ISO_8859_1);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }
}
