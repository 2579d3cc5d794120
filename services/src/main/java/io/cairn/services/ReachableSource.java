package io.cairn.services;

import io.cairn.connectors.Connectors;
import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.Location;
import io.cairn.core.Address;

/** An address that has just been connected to. Only such an address is registered, so a mistake changes nothing. */
public final class ReachableSource {
    private final Connector connector;
    private final Address address;
    private final Location location;

    private ReachableSource(Connector connector, Address address, Location location) {
        this.connector = connector;
        this.address = address;
        this.location = location;
    }

    /** Throws {@link CairnException} with the cause if the source cannot be listed. */
    public static ReachableSource connect(Address typed) {
        Connector connector = Connectors.builtIn().forAddress(typed);
        Address address = connector.absolute(typed);
        Location location = connector.locate(address);
        connector.open(address).close();
        return new ReachableSource(connector, address, location);
    }

    Connector connector() {
        return connector;
    }

    Address address() {
        return address;
    }

    Location location() {
        return location;
    }
}
