package io.cairn.connectors.warehouse;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A vendor's JDBC driver, loaded on first use in a class loader of its own. These jars are large, and bring service
 * providers, such as XML factories, that must not reach the rest of the program.
 */
public final class IsolatedDriver {
    private final String group;
    private final String artifact;
    private final String version;
    private final String className;

    /** The drivers log SQL and warnings to standard error. The logger is held, or its level would be forgotten. */
    private final Logger driverLog;

    private @Nullable Driver driver;

    /** The version must be the one that the connectors' pom copies. */
    public IsolatedDriver(String group, String artifact, String version, String className) {
        this.group = group;
        this.artifact = artifact;
        this.version = version;
        this.className = className;
        this.driverLog = Logger.getLogger(group);
    }

    public Connection connect(String url, Map<String, String> settings) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(settings);
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try {
            Driver loaded = load();
            thread.setContextClassLoader(loaded.getClass().getClassLoader());
            return loaded.connect(url, properties);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private synchronized Driver load() {
        if (driver == null) {
            driverLog.setLevel(Level.OFF);
            driverLog.setUseParentHandlers(false);
            try {
                ClassLoader loader = new URLClassLoader(
                        artifact, new URL[] {jar().toUri().toURL()}, ClassLoader.getPlatformClassLoader());
                Thread.currentThread().setContextClassLoader(loader);
                driver = Class.forName(className, true, loader)
                        .asSubclass(Driver.class)
                        .getConstructor()
                        .newInstance();
            } catch (ReflectiveOperationException | MalformedURLException | URISyntaxException e) {
                throw new CairnException(
                        ErrorCode.INTERNAL, "The driver " + artifact + " does not load. Build Cairn again.", e);
            }
        }
        return driver;
    }

    /** In {@code drivers} beside Cairn's own code, where the build puts it; else in Maven's local repository, for IDEs. */
    private Path jar() throws URISyntaxException {
        String file = artifact + "-" + version + ".jar";
        Path code = Path.of(IsolatedDriver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path built = code.resolveSibling("drivers").resolve(file);
        Path cached = Path.of(
                System.getProperty("user.home"), ".m2", "repository", group.replace('.', '/'), artifact, version, file);
        return Stream.of(built, cached)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new CairnException(
                        ErrorCode.NOT_SUPPORTED,
                        "The driver " + built + " is missing. Build Cairn again, or put the jar there."));
    }
}
