package io.cairn.pipelines.resources;

import io.cairn.connectors.Connectors;
import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.Location;
import io.cairn.core.Address;
import org.jspecify.annotations.Nullable;

/**
 * An address with its depot, variables and secrets resolved. It is never stored.
 *
 * @param depot the name of the depot that it came from
 */
public record Endpoint(
        Connector connector, Address address, @Nullable String depot, Depot.SensitivePolicy policy) {
    public static Endpoint direct(Address typed) {
        Connector connector = Connectors.builtIn().forAddress(typed);
        return new Endpoint(connector, connector.absolute(typed), null, Depot.SensitivePolicy.ALLOW);
    }

    public Location location() {
        return connector.locate(address);
    }
}
