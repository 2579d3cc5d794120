package io.cairn.connectors.iceberg;

import io.cairn.connectors.aws.AwsAccess;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.StorageCredential;
import org.apache.iceberg.io.SupportsStorageCredentials;

/** Reaches a table's files by their scheme, without Hadoop's file systems. Public because Iceberg loads it by name. */
public final class LakeFileIO implements FileIO, SupportsStorageCredentials {
    static final String LOCAL_FILES = "cairn.local-files";

    private static final long serialVersionUID = 1;
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+):");

    private final transient Map<String, FileIO> stores = new ConcurrentHashMap<>();
    private transient Map<String, String> properties = Map.of();
    private transient List<StorageCredential> credentials = List.of();

    static FileIO of(Map<String, String> properties) {
        LakeFileIO io = new LakeFileIO();
        io.initialize(properties);
        return io;
    }

    static boolean isLocal(String location) {
        return scheme(location).equals("file");
    }

    private static String scheme(String location) {
        Matcher scheme = SCHEME.matcher(location);
        return scheme.lookingAt() ? scheme.group(1).toLowerCase(Locale.ROOT) : "file";
    }

    @Override
    public void initialize(Map<String, String> given) {
        properties = Map.copyOf(given);
    }

    @Override
    public Map<String, String> properties() {
        return properties;
    }

    @Override
    public void setCredentials(List<StorageCredential> vended) {
        credentials = List.copyOf(vended);
    }

    @Override
    public List<StorageCredential> credentials() {
        return credentials;
    }

    @Override
    public InputFile newInputFile(String location) {
        return MetadataFiles.isOne(location)
                ? MetadataFiles.checked(location, () -> store(location).newInputFile(location))
                : store(location).newInputFile(location);
    }

    @Override
    public InputFile newInputFile(String location, long length) {
        return store(location).newInputFile(location, length);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return store(location).newOutputFile(location);
    }

    @Override
    public void deleteFile(String location) {
        store(location).deleteFile(location);
    }

    /** The credentials with the longest prefix of the location apply. */
    private FileIO store(String location) {
        String scheme = scheme(location);
        Optional<StorageCredential> vended = credentials.stream()
                .filter(credential -> location.startsWith(credential.prefix()))
                .max(Comparator.comparingInt(credential -> credential.prefix().length()));
        return stores.computeIfAbsent(
                scheme + " " + vended.map(StorageCredential::prefix).orElse(""), key -> {
                    Map<String, String> settings = new HashMap<>(properties);
                    vended.ifPresent(credential -> settings.putAll(credential.config()));
                    settings.put(AwsAccess.CREDENTIALS, properties.getOrDefault(AwsAccess.CREDENTIALS, ""));
                    return open(scheme, settings);
                });
    }

    private FileIO open(String scheme, Map<String, String> settings) {
        if (scheme.matches("s3[an]?")) {
            return S3Storage.open(settings);
        }
        if (scheme.matches("(abfs|wasb)s?|gc?s")) {
            // Google's storage also speaks S3's protocol, for those who have its HMAC keys.
            boolean hmac = scheme.startsWith("g")
                    && !settings.containsKey("gcs.oauth2.token")
                    && AwsAccess.of(settings).endpoint() != null;
            return hmac ? S3Storage.open(settings) : new BlobStorage(settings);
        }
        if (!scheme.equals("file")) {
            throw new CairnException(
                    ErrorCode.NOT_SUPPORTED, "The table is stored in " + scheme + "://, which Cairn cannot read.");
        }
        if (!Boolean.parseBoolean(properties.get(LOCAL_FILES))) {
            throw new CairnException(
                    ErrorCode.PERMISSION_DENIED,
                    "A catalog on another machine points at a local file. To allow it, add ?warehouse=file:///folder.");
        }
        return new LocalStorage();
    }

    @Override
    public void close() {
        stores.values().forEach(FileIO::close);
        stores.clear();
    }
}
