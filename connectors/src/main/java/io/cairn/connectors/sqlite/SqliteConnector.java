package io.cairn.connectors.sqlite;

import io.cairn.connectors.jdbc.DatabaseFile;
import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.Location;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import io.cairn.core.NameCase;
import java.util.List;

/** Takes {@code sqlite:///path}. */
public final class SqliteConnector implements Connector {
    @Override
    public String engine() {
        return "sqlite";
    }

    @Override
    public NameCase nameCase() {
        return NameCase.INSENSITIVE;
    }

    @Override
    public List<List<String>> resolveInView(List<String> viewPath, List<String> name) {
        boolean inMain = name.size() == 2 && nameCase().key(name.get(0)).equals("main");
        return List.of(inMain ? List.of(name.get(1)) : name);
    }

    @Override
    public Location locate(Address address) {
        return DatabaseFile.of(address).location();
    }

    @Override
    public Address absolute(Address address) {
        return DatabaseFile.of(address).absoluteAddress();
    }

    @Override
    public Session open(Address address) {
        return SqliteSession.open(DatabaseFile.of(address).existing());
    }
}
