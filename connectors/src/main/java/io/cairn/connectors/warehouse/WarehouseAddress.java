package io.cairn.connectors.warehouse;

import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The checks that warehouses' addresses share. */
public final class WarehouseAddress {
    private static final Pattern HOST = Pattern.compile("[a-z0-9_][a-z0-9_.-]*");
    private static final Set<String> LOOPBACK_HOSTS = Set.of("localhost", "127.0.0.1");
    private static final Set<String> YES = Set.of("true", "on", "1");
    private static final Set<String> NO = Set.of("false", "off", "0");
    private static final String READ_VIEWS = "read_views";
    private static final String STATEMENT_TIMEOUT = "statement_timeout";
    private static final String SSL = "ssl";

    private final String system;
    private final Address address;
    private final String host;

    /** The drivers take many more parameters, some of which load classes and write files; only the known ones pass. */
    public WarehouseAddress(String system, Address address, Set<String> parameters, String example) {
        this.system = system;
        this.address = address;
        this.host = address.host().toLowerCase(Locale.ROOT);
        Set<String> known = new TreeSet<>(parameters);
        known.addAll(List.of(READ_VIEWS, STATEMENT_TIMEOUT, SSL));
        for (String name : address.parameters().keySet()) {
            if (!known.contains(name)) {
                throw invalid("has the unknown parameter '" + name + "'. It takes: " + String.join(", ", known));
            }
        }
        if (!HOST.matcher(host).matches()) {
            throw invalid("needs a host, as in " + example);
        }
        if (!usesTls() && !isLoopback()) {
            throw invalid("may switch ssl off only for localhost");
        }
        if (!parameter(STATEMENT_TIMEOUT).orElse("1").matches("[1-9]\\d{0,4}")) {
            throw invalid("needs a statement_timeout of 1 to 99999 seconds");
        }
        flag(READ_VIEWS, false);
    }

    public CairnException invalid(String fault) {
        return new CairnException(ErrorCode.INVALID_ADDRESS, "The " + system + " address " + fault + ".");
    }

    public String host() {
        return host;
    }

    public boolean isLoopback() {
        return LOOPBACK_HOSTS.contains(host);
    }

    public boolean usesTls() {
        return flag(SSL, !isLoopback());
    }

    public int port() {
        return address.port().orElse(443);
    }

    /** Empty if it is missing or blank. */
    public Optional<String> parameter(String name) {
        return Optional.ofNullable(address.parameters().get(name)).filter(value -> !value.isEmpty());
    }

    /** The path without its slash, if there is one. */
    public Optional<String> path() {
        return address.path().length() > 1 ? Optional.of(address.path().substring(1)) : Optional.empty();
    }

    public int statementSeconds(int byDefault) {
        return parameter(STATEMENT_TIMEOUT).map(Integer::valueOf).orElse(byDefault);
    }

    public boolean readsViews() {
        return flag(READ_VIEWS, false);
    }

    private boolean flag(String name, boolean byDefault) {
        String value = parameter(name).orElse(Boolean.toString(byDefault)).toLowerCase(Locale.ROOT);
        if (!YES.contains(value) && !NO.contains(value)) {
            throw invalid("needs true or false for " + name);
        }
        return YES.contains(value);
    }

    /** A depot's host or URL, as an address of the engine. */
    public static Address ofUrl(String engine, String url, @Nullable String port) {
        String server = url.strip().replaceFirst("^(?:jdbc:)?\\w+://", "").replaceFirst("[/?;].*", "");
        return Address.parse(engine + "://" + server + (port == null ? "" : ":" + port));
    }
}
