package io.taruca.catalog;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.Collections;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * Over HTTP, Hive's driver cannot open a trust store without its password, although Java can. So it gets a copy of the
 * certificates that has one. Close this once it has connected.
 */
final class TrustStore implements Closeable {
    static final String PATH = "sslTrustStore";
    private static final String PASSWORD = "trustStorePassword";

    /** Java opens PKCS12 under this type too. */
    private static final String TYPE = "JKS";

    /** No secret: certificates are public, and only its owner can change a temporary file. */
    private static final String OF_THE_COPY = "certificates-only";

    private final HiveUrl url;
    private final @Nullable Path copy;

    TrustStore(HiveUrl stated) throws IOException {
        Optional<String> path = stated.trustStore();
        if (!path.isPresent() || stated.parameter(PASSWORD).isPresent()) {
            url = stated;
            copy = null;
            return;
        }
        KeyStore certificates = certificatesIn(path.get(), stated);
        Path file = Files.createTempFile("taruca-trust-", ".jks");
        try (OutputStream out = Files.newOutputStream(file)) {
            certificates.store(out, OF_THE_COPY.toCharArray());
        } catch (IOException | GeneralSecurityException e) {
            Files.delete(file);
            throw new IOException("cannot write " + file, e);
        }
        copy = file;
        url = stated.with(PATH, file.toUri().getRawPath()).with(PASSWORD, OF_THE_COPY);
    }

    private static KeyStore certificatesIn(String path, HiveUrl url) {
        String what = "the trust store " + path + " in " + url.kind() + "'s URL";
        try (InputStream in = Files.newInputStream(Paths.get(URI.create(path).getPath()))) {
            KeyStore stored = KeyStore.getInstance(TYPE);
            stored.load(in, null);
            KeyStore certificates = KeyStore.getInstance(TYPE);
            certificates.load(null, null);
            for (String alias : Collections.list(stored.aliases())) {
                Certificate certificate = stored.getCertificate(alias);
                if (certificate != null) {
                    certificates.setCertificateEntry(alias, certificate);
                }
            }
            if (certificates.size() == 0) {
                throw new TarucaException(
                        ErrorCode.CONFIG_INVALID,
                        what + " shows no certificate without its password.",
                        "Add ;" + PASSWORD + "= to the URL, and keep that in the file that "
                                + url.kind().urlFile() + " names.");
            }
            return certificates;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID,
                    "cannot read " + what + ": " + e.getClass().getSimpleName() + ": " + Texts.describe(e),
                    "Correct " + PATH + ". Under Oozie, every node must have the file.");
        }
    }

    /** The one to connect with. */
    HiveUrl url() {
        return url;
    }

    @Override
    public void close() throws IOException {
        if (copy != null) {
            Files.deleteIfExists(copy);
        }
    }
}
