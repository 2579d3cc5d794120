package io.cairn.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A real S3 service on loopback: SeaweedFS. Ask for it in a test or a {@code @Before} method, since it may skip. */
public final class TestS3 {
    public static final String ACCESS_KEY = "cairn-writer";
    public static final String SECRET_KEY = "scree-and-heather-7";

    /** May list and read only. */
    public static final String READER_KEY = "cairn-reader";

    public static final String READER_SECRET = "bog-cotton-12";

    private static final String LOOPBACK = "127.0.0.1";
    private static final String IDENTITIES = """
            {"identities": [
              {"name": "writer", "credentials": [{"accessKey": "%s", "secretKey": "%s"}],
               "actions": ["Admin", "Read", "Write", "List", "Tagging"]},
              {"name": "reader", "credentials": [{"accessKey": "%s", "secretKey": "%s"}], "actions": ["Read", "List"]}]}
            """.formatted(ACCESS_KEY, SECRET_KEY, READER_KEY, READER_SECRET);
    private static @Nullable TestS3 shared;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, Integer> ports = new TreeMap<>();
    private final AtomicInteger buckets = new AtomicInteger();

    private TestS3() {}

    /** The one service of this JVM, started on first use and stopped at exit. */
    public static synchronized TestS3 shared() {
        if (shared == null) {
            TestS3 service = new TestS3();
            try {
                service.start(CondaPrograms.find("lakehouse", "weed"));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            shared = service;
        }
        return shared;
    }

    private void start(Path program) throws IOException {
        Path folder = Files.createTempDirectory("cairn-s3");
        choosePorts();
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "server",
                "-dir=" + folder,
                "-ip=" + LOOPBACK,
                "-ip.bind=" + LOOPBACK,
                "-s3",
                "-s3.config=" + Files.writeString(folder.resolve("identities.json"), IDENTITIES),
                "-s3.port.iceberg=0",
                "-master.telemetry=false",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=256",
                "-volume.max=5000",
                "-volume.minFreeSpace=0"));
        ports.forEach((name, port) -> command.add("-" + name + "=" + port));
        Path log = folder.resolve("server.log");
        Process server = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, folder)));
        Instant deadline = Instant.now().plusSeconds(90);
        while (status("GET", endpoint() + "/status", "") != 200
                || status("PUT", filer() + "/ready", "x".repeat(9000)) != 201) {
            if (!server.isAlive() || Instant.now().isAfter(deadline)) {
                throw new IllegalStateException("SeaweedFS did not start:\n" + Files.readString(log));
            }
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
    }

    private void choosePorts() throws IOException {
        List<ServerSocket> held = new ArrayList<>();
        for (String part : List.of("master", "volume", "filer", "s3")) {
            for (String kind : List.of(".port", ".port.grpc")) {
                ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                held.add(socket);
                ports.put(part + kind, socket.getLocalPort());
            }
        }
        for (ServerSocket socket : held) {
            socket.close();
        }
    }

    private static void stop(Process server, Path folder) {
        server.destroyForcibly().onExit().join();
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** 0 if nothing answers. */
    private int status(String method, String url, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .thenApply(HttpResponse::statusCode)
                .exceptionally(failure -> 0)
                .join();
    }

    private String filer() {
        return "http://" + LOOPBACK + ":" + ports.get("filer.port");
    }

    public String endpoint() {
        return "http://" + LOOPBACK + ":" + ports.get("s3.port");
    }

    /** The endpoint and the writer's keys, to follow the {@code ?} of an address. */
    public String parameters() {
        return "endpoint_url=" + endpoint() + "&access_key_id=" + ACCESS_KEY + "&secret_access_key=" + SECRET_KEY;
    }

    public String readerParameters() {
        return "endpoint_url=" + endpoint() + "&access_key_id=" + READER_KEY + "&secret_access_key=" + READER_SECRET;
    }

    /** Makes an empty bucket, and returns its name. */
    public String createBucket() {
        String name = "bucket-" + buckets.incrementAndGet();
        int status = status("POST", filer() + "/buckets/" + name + "/", "");
        if (status != 201) {
            throw new IllegalStateException("Creating a bucket gave status " + status);
        }
        return name;
    }
}
