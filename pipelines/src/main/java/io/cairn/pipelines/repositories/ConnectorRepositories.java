package io.cairn.pipelines.repositories;

import static io.cairn.pipelines.format.Shapes.invalid;

import io.cairn.catalog.store.Fingerprint;
import io.cairn.connectors.load.Folders;
import io.cairn.connectors.spi.Connector;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.format.Fields;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Loads the connector that a {@code custom://} address names. Its code runs with all of Cairn's rights, so only the
 * listed repositories are fetched.
 *
 * @param cache keeps a folder for each commit
 */
public record ConnectorRepositories(List<String> allowed, Path cache) {
    public static final String SCHEME = "custom";

    private static final Pattern REVISION = Pattern.compile("--(?:ref|branch)[= ](\\w[\\w./-]*)");
    private static final Map<Path, ClassLoader> LOADED = new ConcurrentHashMap<>();

    /**
     * Takes the newest commit of the branch or tag.
     *
     * @param repository a pipeline's {@code spec.repo}
     */
    public Connector load(Fields repository, Map<String, String> login, String className) {
        String url = repository.text("url").orElseThrow(() -> invalid("A custom:// address needs spec.repo."));
        if (!allowed.contains(url)) {
            throw new CairnException(
                    ErrorCode.FORBIDDEN,
                    "Code from " + url + " may not run here. Add it to connector_repositories in cairn.yaml.");
        }
        String revision = repository.texts("syncFlags").stream()
                .map(REVISION::matcher)
                .filter(Matcher::matches)
                .map(flag -> flag.group(1))
                .findFirst()
                .orElse("HEAD");
        String baseDir = repository.text("baseDir").orElse(".");
        try {
            Path checkout = checkOut(new Git(url, login), revision);
            // git-sync puts the repository's own name in front.
            Path folder = Stream.of(baseDir, baseDir.replaceFirst("^[^/]*/?", ""))
                    .map(path -> checkout.resolve(path).normalize())
                    .filter(path -> path.startsWith(checkout) && Files.isDirectory(path))
                    .findFirst()
                    .orElseThrow(() -> invalid("The repository " + url + " has no folder " + baseDir + "."));
            URL[] jars = jarsIn(folder);
            return LOADED.computeIfAbsent(folder, unused -> new URLClassLoader(jars, Connector.class.getClassLoader()))
                    .loadClass(className)
                    .asSubclass(Connector.class)
                    .getConstructor()
                    .newInstance();
        } catch (IOException e) {
            throw new CairnException(
                    ErrorCode.SOURCE_FAILED,
                    "The repository " + url + " cannot be fetched (" + e.getMessage() + "). Is git installed?",
                    e);
        } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
            throw invalid("The jars in " + baseDir + " of " + url + " have no public Connector " + className
                    + " that can be made without arguments (" + e.getClass().getSimpleName() + ").");
        }
    }

    private Path checkOut(Git git, String revision) throws IOException {
        Path scratch = Files.createTempDirectory(Files.createDirectories(cache), "fetch");
        try {
            Path checkout = cache.resolve(new Fingerprint()
                    .add(git.url())
                    .add(git.run(scratch, "ls-remote", "--", git.url(), revision))
                    .toString());
            if (!Files.isDirectory(checkout)) {
                git.run(scratch, "init", "--quiet", "tree");
                git.run(scratch, "-C", "tree", "fetch", "--quiet", "--depth=1", "--", git.url(), revision);
                git.run(scratch, "-C", "tree", "-c", "core.symlinks=false", "checkout", "--quiet", "FETCH_HEAD");
                moveUnlessThere(scratch.resolve("tree"), checkout);
            }
            return checkout;
        } finally {
            Folders.delete(scratch);
        }
    }

    private static void moveUnlessThere(Path tree, Path checkout) throws IOException {
        try {
            Files.move(tree, checkout, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            if (!Files.isDirectory(checkout)) {
                throw e;
            }
        }
    }

    private static URL[] jarsIn(Path folder) throws IOException {
        List<URL> jars = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList()) {
                jars.add(jar.toUri().toURL());
            }
        }
        return jars.toArray(URL[]::new);
    }
}
