package io.cairn.connectors.spi;

import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.NameCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One kind of outside system. Stateless, and cheap to construct: its driver loads on the first {@link #open}. */
public interface Connector {
    /** The system's name in lower case, such as {@code postgresql}. Stored in the catalog. */
    String engine();

    /** The address schemes that this connector takes. */
    default Set<String> schemes() {
        return Set.of(engine());
    }

    NameCase nameCase();

    /** The lineage library's name for the SQL that this system speaks. */
    default String sqlDialect() {
        return "ansi";
    }

    /**
     * The dataset paths that a table name in a stored view's SQL may mean, in the order the system tries them.
     *
     * @param viewPath the view's own path
     * @param name the name's parts as written, with case already folded
     * @return at least one path; the first stands for the table when none is catalogued
     */
    default List<List<String>> resolveInView(List<String> viewPath, List<String> name) {
        List<String> path = new ArrayList<>(viewPath.subList(0, Math.max(0, viewPath.size() - name.size())));
        path.addAll(name);
        return List.of(path);
    }

    /**
     * Says where an address points, without connecting.
     *
     * @throws CairnException if the address lacks something or has something that this system does not take
     */
    Location locate(Address address);

    /** The address to store: one that means the same from any working folder. */
    default Address absolute(Address address) {
        return address;
    }

    /**
     * Connects, and checks that the login may list what the address names, so that a wrong password, a dead host or
     * a missing grant fails here, before anything is stored.
     *
     * @throws CairnException with one line that names the cause and never the password
     */
    Session open(Address address);
}
