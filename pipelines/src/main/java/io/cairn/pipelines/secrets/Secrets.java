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
import java.util.List;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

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
        entries.forEach((entry, value) -> set(transaction, name, entry, value));
    }

    /** The names of every secret's entries. */
    public static Map<String, List<String>> keys(DSLContext sql) {
        return sql.select(SECRET_VALUE.SECRET_NAME, SECRET_VALUE.ENTRY_NAME)
                .from(SECRET_VALUE)
                .orderBy(SECRET_VALUE.ENTRY_NAME)
                .fetchGroups(SECRET_VALUE.SECRET_NAME, SECRET_VALUE.ENTRY_NAME);
    }

    /** Sets or, for null, removes one entry. It needs none of the others to be readable. */
    public void set(Transaction transaction, String name, String entry, @Nullable String value) {
        transaction
                .sql()
                .deleteFrom(SECRET_VALUE)
                .where(SECRET_VALUE.SECRET_NAME.eq(name), SECRET_VALUE.ENTRY_NAME.eq(entry))
                .execute();
        if (value != null) {
            transaction
                    .sql()
                    .insertInto(
                            SECRET_VALUE, SECRET_VALUE.SECRET_NAME, SECRET_VALUE.ENTRY_NAME, SECRET_VALUE.CIPHERTEXT)
                    .values(name, entry, encrypt(Fqn.of(name, entry), value))
                    .execute();
        }
    }

    /** The entries for comparing with new ones; none if the key is lost, so that they can be given again. */
    public Map<String, String> revealIfReadable(DSLContext sql, String name) {
        try {
            return reveal(sql, name);
        } catch (CairnException e) {
            if (e.code() != ErrorCode.SECRET_UNREADABLE) {
                throw e;
            }
            return Map.of();
        }
    }

    /** The entries in plain text, for a connector and for nothing else. */
    public Map<String, String> reveal(String name) {
        return reveal(database.sql(), name);
    }

    private Map<String, String> reveal(DSLContext sql, String name) {
        return sql.select(SECRET_VALUE.ENTRY_NAME, SECRET_VALUE.CIPHERTEXT)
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
                            + ". Point CAIRN_KEY_FILE at the right key, or give the secret again.",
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
