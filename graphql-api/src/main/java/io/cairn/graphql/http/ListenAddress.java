package io.cairn.graphql.http;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.regex.Pattern;

/** An IP address and a port. */
public final class ListenAddress {
    private static final Pattern IP = Pattern.compile(
            "((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(\\.(?!$)|$)){4}|\\[[\\p{XDigit}.]*:[\\p{XDigit}:.]*]");
    private static final int HIGHEST_PORT = 65_535;

    private final String host;
    private final InetAddress address;
    private final int port;

    private ListenAddress(String host, InetAddress address, int port) {
        this.host = host;
        this.address = address;
        this.port = port;
    }

    /** Never looks a name up. */
    public static ListenAddress of(String bind, int port) {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "There is no port " + port + ". Give one from 1 to " + HIGHEST_PORT + ", or 0 for any free one.");
        }
        String host = bind.equalsIgnoreCase("localhost")
                ? "127.0.0.1"
                : bind.contains(":") && !bind.startsWith("[") ? "[" + bind + "]" : bind;
        try {
            if (!IP.matcher(host).matches()) {
                throw new UnknownHostException(bind);
            }
            return new ListenAddress(host, InetAddress.getByName(host), port);
        } catch (UnknownHostException e) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + bind + "' is not an IP address. Bind to 127.0.0.1, or to 0.0.0.0 for all of this machine's.",
                    e);
        }
    }

    public boolean isLoopback() {
        return address.isLoopbackAddress();
    }

    /** Tries the port, because the web server would log its own failure at length before throwing it. */
    public void requireFree() {
        try {
            new ServerSocket(port, 1, address).close();
        } catch (IOException e) {
            throw unavailable(e);
        }
    }

    public CairnException unavailable(Exception cause) {
        return new CairnException(
                ErrorCode.CONFLICT,
                "Cannot listen on port " + port + " of " + host + " (" + cause.getMessage()
                        + "). Stop what uses it, or choose another with --port.",
                cause);
    }

    public URI uri(int actualPort) {
        return URI.create("http://" + host + ":" + actualPort);
    }

    /** As in a URL: an IPv6 address has its brackets. */
    String host() {
        return host;
    }

    int port() {
        return port;
    }
}
