package io.cairn.core;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An address as people type it: {@code scheme://user:password@host:port/path?name=value}. Valid {@code %XX} escapes
 * are decoded and anything else stands for itself, so a password need not be encoded. No message and no
 * {@link #toString} shows a secret.
 */
public final class Address {
    private static final String PASSWORD = "password";
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*)://(.*)", Pattern.DOTALL);
    private static final Pattern SERVER =
            Pattern.compile("(\\[[^\\]]*\\]|[^:/?@\\[\\]]*)(?::(\\d{1,5}))?(/[^?]*)?(?:\\?(.*))?", Pattern.DOTALL);
    private static final Pattern BEFORE_PARAMETER_VALUE =
            Pattern.compile("(\\[[^\\]]*\\]|[^:/?@]*)(:\\d{1,5}|:\\{\\w+})?(/[^?@]*)?\\?\\w+=.*", Pattern.DOTALL);
    private static final Pattern PARAMETER = Pattern.compile("(?<=[?&])([^=&?]+)=([^&]*)");
    private static final Pattern SECRET_PARAMETER = Pattern.compile(
            "(?i).*(password|passphrase|pwd|secret|token|private_key|credential$|credentials_base64|account[_.]key|api[_-]key|authorization|sse\\.key).*");

    private final String scheme;
    private final @Nullable String user;
    private final String host;
    private final @Nullable Integer port;
    private final String path;
    private final Map<String, String> parameters;

    private Address(
            String scheme,
            @Nullable String user,
            String host,
            @Nullable Integer port,
            String path,
            Map<String, String> parameters) {
        this.scheme = scheme;
        this.user = user;
        this.host = host;
        this.port = port;
        this.path = path;
        this.parameters = Collections.unmodifiableMap(parameters);
    }

    /** Throws {@link CairnException} if the text is not an address. */
    public static Address parse(String text) {
        Matcher whole = SCHEME.matcher(text.strip());
        if (!whole.matches()) {
            throw invalid("it must start with a scheme, as in postgresql://user@host/database or duckdb:///path");
        }
        String rest = whole.group(2);
        int at = endOfCredentials(rest);
        Matcher server = SERVER.matcher(rest.substring(at + 1));
        if (!server.matches()) {
            throw invalid("after the scheme and login it must have host, host:port or a /path");
        }
        Integer port = server.group(2) == null ? null : Integer.valueOf(server.group(2));
        if (port != null && (port < 1 || port > 65_535)) {
            throw invalid("the port must be from 1 to 65535");
        }
        Map<String, String> parameters = parseParameters(server.group(4));
        String user = null;
        if (at > 0) {
            String[] login = rest.substring(0, at).split(":", 2);
            user = login[0].isEmpty() ? null : decode(login[0]);
            if (login.length == 2) {
                parameters.put(PASSWORD, decode(login[1]));
            }
        }
        String path = decode(Objects.requireNonNullElse(server.group(3), ""));
        return new Address(
                whole.group(1).toLowerCase(Locale.ROOT), user, decode(server.group(1)), port, path, parameters);
    }

    /** An address from its parts, none of them encoded. A path that is not empty gets a leading slash. */
    public static Address of(String scheme, @Nullable String user, String host, @Nullable Integer port, String path) {
        return new Address(
                scheme, user, host, port, path.isEmpty() || path.startsWith("/") ? path : "/" + path, Map.of());
    }

    /**
     * Rewrites the secrets in the text of an address, which need not be valid.
     *
     * @param replacement given a secret's name and its value as written
     */
    public static String replaceSecrets(String text, BinaryOperator<String> replacement) {
        int start = text.contains("://") ? text.indexOf("://") + "://".length() : 0;
        int at = start + endOfCredentials(text.substring(start));
        int colon = text.indexOf(':', start);
        String login = colon >= 0 && colon < at
                ? text.substring(0, colon + 1) + replacement.apply(PASSWORD, text.substring(colon + 1, at)) + "@"
                : text.substring(0, at + 1);
        return login
                + PARAMETER
                        .matcher(text.substring(at + 1))
                        .replaceAll(pair -> Matcher.quoteReplacement(
                                isSecret(pair.group(1))
                                        ? pair.group(1) + "=" + replacement.apply(pair.group(1), pair.group(2))
                                        : pair.group()));
    }

    /** Whether a parameter of this name holds a secret. */
    public static boolean isSecret(String parameter) {
        return SECRET_PARAMETER.matcher(parameter).matches();
    }

    /** The last {@code @} that is not inside a parameter's value, or -1. */
    private static int endOfCredentials(String rest) {
        if (rest.startsWith("/")) {
            return -1;
        }
        int at = -1;
        while (rest.indexOf('@', at + 1) >= 0
                && !BEFORE_PARAMETER_VALUE.matcher(rest.substring(at + 1)).matches()) {
            at = rest.indexOf('@', at + 1);
        }
        return at;
    }

    private static Map<String, String> parseParameters(@Nullable String query) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String pair : Objects.requireNonNullElse(query, "").split("&", -1)) {
            String[] sides = pair.split("=", 2);
            if (sides.length == 2) {
                parameters.put(decode(sides[0]), decode(sides[1]));
            } else if (!pair.isEmpty()) {
                throw invalid("each parameter after ? must be name=value (write %26 for & in a value)");
            }
        }
        return parameters;
    }

    private static CairnException invalid(String cause) {
        return new CairnException(ErrorCode.INVALID_ADDRESS, "The address is not valid: " + cause + ".");
    }

    private static String decode(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream decoded = new ByteArrayOutputStream();
        for (int index = 0; index < bytes.length; index++) {
            if (bytes[index] == '%'
                    && index + 2 < bytes.length
                    && HexFormat.isHexDigit(bytes[index + 1])
                    && HexFormat.isHexDigit(bytes[index + 2])) {
                decoded.write(HexFormat.fromHexDigit(bytes[index + 1]) * 16 + HexFormat.fromHexDigit(bytes[index + 2]));
                index += 2;
            } else {
                decoded.write(bytes[index]);
            }
        }
        return decoded.toString(StandardCharsets.UTF_8);
    }

    private static String encode(String text, String reserved) {
        StringBuilder encoded = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character <= ' ' || character == '%' || reserved.indexOf(character) >= 0) {
                encoded.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) character));
            } else {
                encoded.append(character);
            }
        }
        return encoded.toString();
    }

    /** In lower case. */
    public String scheme() {
        return scheme;
    }

    public Optional<String> user() {
        return Optional.ofNullable(user);
    }

    public Optional<String> password() {
        return Optional.ofNullable(parameters.get(PASSWORD));
    }

    /** Empty if there is none; an IPv6 address keeps its brackets. */
    public String host() {
        return host;
    }

    public Optional<Integer> port() {
        return Optional.ofNullable(port);
    }

    /** Empty, or with its leading slash. */
    public String path() {
        return path;
    }

    /** All parameters, secret ones too. A password before the host is the parameter {@code password}. */
    public Map<String, String> parameters() {
        return parameters;
    }

    /** The parameters that {@link #toString} leaves out. */
    public Map<String, String> secrets() {
        Map<String, String> secrets = new LinkedHashMap<>(parameters);
        secrets.keySet().removeIf(name -> !isSecret(name));
        return secrets;
    }

    /** This address with parameters added or replaced. */
    public Address withParameters(Map<String, String> more) {
        Map<String, String> merged = new LinkedHashMap<>(parameters);
        merged.putAll(more);
        return new Address(scheme, user, host, port, path, merged);
    }

    public Address withScheme(String value) {
        return new Address(value, user, host, port, path, parameters);
    }

    /** This address with another host, which is empty for a file, and another path. */
    public Address withHostAndPath(String newHost, String newPath) {
        return new Address(scheme, user, newHost, port, newPath, parameters);
    }

    /** The address without its secrets, in a form that {@link #parse} reads. */
    @Override
    public String toString() {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        Set<String> secret = secrets().keySet();
        parameters.forEach((name, value) -> {
            if (!secret.contains(name)) {
                query.add(encode(name, "&=@") + "=" + encode(value, "&@"));
            }
        });
        return scheme + "://" + (user == null ? "" : encode(user, ":/?@") + "@") + encode(host, "/?@")
                + (port == null ? "" : ":" + port) + encode(path, "?@") + query;
    }
}
