package io.cairn.pipelines.secrets;

import static io.cairn.catalog.jooq.Tables.SECRET_VALUE;

import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;

/** Named sets of secret entries. Each value is bound to its names, so it cannot be moved to another secret. */
public final class Secrets {
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final Database database;
    private final KeyFile keyFile;

    public Secrets(Database database, Path keyFile) {
        this.database = database;
        this.keyFile = new KeyFile(keyFile);
    }

    /** Replaces all of a secret's entries; none removes it. The key is created when first needed. */
    public void replace(Transaction transaction, String name, Map<String, String> entries) {
        transaction
                .sql()
                .deleteFrom(SECRET_VALUE)
                .where(SECRET_VALUE.SECRET_NAME.eq(name))
                .execute();
        entries.forEach((entry, value) -> transaction
                .sql()
                .insertInto(SECRET_VALUE, SECRET_VALUE.SECRET_NAME, SECRET_VALUE.ENTRY_NAME, SECRET_VALUE.CIPHERTEXT)
                .values(name, entry, encrypt(Fqn.of(name, entry), value))
                .execute());
    }

    /** The entries in plain text, for a connector and for nothing else. */
    public Map<String, String> reveal(String name) {
        return database.sql()
                .select(SECRET_VALUE.ENTRY_NAME, SECRET_VALUE.CIPHERTEXT)
                .from(SECRET_VALUE)
                .where(SECRET_VALUE.SECRET_NAME.eq(name))
                .fetchMap(SECRET_VALUE.ENTRY_NAME, row -> decrypt(Fqn.of(name, row.value1()), row.value2()));
    }

    private String encrypt(Fqn names, String value) {
        byte[] nonce = new byte[NONCE_BYTES];
        new SecureRandom().nextBytes(nonce);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, keyFile.readOrCreate(), nonce, names)
                    .doFinal(value.getBytes(StandardCharsets.UTF_8));
            return Base64.getEncoder()
                    .encodeToString(ByteBuffer.allocate(nonce.length + sealed.length)
                            .put(nonce)
                            .put(sealed)
                            .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has AES-GCM", e);
        }
    }

    private String decrypt(Fqn names, String ciphertext) {
        byte[] bytes = Base64.getDecoder().decode(ciphertext);
        try {
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, keyFile.read(), Arrays.copyOf(bytes, NONCE_BYTES), names);
            return new String(cipher.doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES), StandardCharsets.UTF_8);
        } catch (GeneralSecurityException e) {
            throw new CairnException(
                    ErrorCode.SECRET_UNREADABLE,
                    "The secret " + names + " was not encrypted with the key in " + keyFile.path()
                            + ". Point CAIRN_KEY_FILE at the right key, or crawl the source again with its password.",
                    e);
        }
    }

    private static Cipher cipher(int mode, SecretKey key, byte[] nonce, Fqn names) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(names.toString().getBytes(StandardCharsets.UTF_8));
        return cipher;
    }
}
