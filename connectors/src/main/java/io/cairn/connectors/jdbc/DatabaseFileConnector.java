package io.cairn.connectors.jdbc;

import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.Location;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import java.nio.file.Path;

/** A connector to a database that lives in one file, whose address is that file's path. */
public abstract class DatabaseFileConnector implements Connector {
    /** Opens, for reading only, the real path of a file that exists. */
    protected abstract Session openFile(Path file);

    @Override
    public final Session open(Address address) {
        return openFile(DatabaseFile.of(address).existing());
    }

    @Override
    public final Location locate(Address address) {
        return DatabaseFile.of(address).location();
    }

    @Override
    public final Address absolute(Address address) {
        return DatabaseFile.of(address).absoluteAddress();
    }
}
