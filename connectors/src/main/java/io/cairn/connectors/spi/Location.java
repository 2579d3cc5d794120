package io.cairn.connectors.spi;

import org.jspecify.annotations.Nullable;

/**
 * Where an address points, free of credentials and spelling.
 *
 * @param server equal for every spelling of one server or file: loopback names, default ports, symbolic links
 * @param label the host, account or file name, from which a source's default name is made
 * @param database the one database that the address names, if any
 */
public record Location(
        String server, String label, @Nullable String database) {
    public static Location of(String server, String label) {
        return new Location(server, label, null);
    }

    public Location withDatabase(@Nullable String value) {
        return new Location(server, label, value);
    }
}
