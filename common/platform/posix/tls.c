#include "platform/native/tls.h"

#include "platform/ip_address.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <pthread.h>
#include <stdlib.h>

struct Tls {
    SSL *ssl;
};

/* One for the whole program, so that the system's certificates are read only once. */
static SSL_CTX *shared_context;

static void create_context(void) {
    shared_context = SSL_CTX_new(TLS_client_method());
    if (!shared_context) { abort(); }
    SSL_CTX_set_min_proto_version(shared_context, TLS1_2_VERSION);
    SSL_CTX_set_verify(shared_context, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_default_verify_paths(shared_context);
}

Tls *tls_create(const char *host) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_context);
    Tls *tls = allocate(1, sizeof *tls);
    tls->ssl = SSL_new(shared_context);
    if (!tls->ssl || !SSL_set1_host(tls->ssl, host)) { abort(); }
    if (!ip_parse(host, &(IpAddress){0})) { SSL_set_tlsext_host_name(tls->ssl, host); }
    SSL_set_bio(tls->ssl, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    SSL_set_connect_state(tls->ssl);
    return tls;
}

void tls_destroy(Tls *tls) {
    if (tls) { SSL_free(tls->ssl); }
    free(tls);
}

static bool explain(const SSL *ssl, Error *error) {
    long verdict = SSL_get_verify_result(ssl);
    const char *cause = ERR_reason_error_string(ERR_get_error());
    if (verdict == X509_V_OK) { return error_set(error, "TLS failed: %s", cause ? cause : "no reason given"); }
    return error_set(error, "its certificate cannot be trusted: %s", X509_verify_cert_error_string(verdict));
}

bool tls_pump(Tls *tls, StreamBuffers plain, StreamBuffers wire, Error *error) {
    uint8_t piece[4096];
    int size;
    ERR_clear_error();
    while ((size = evbuffer_remove(wire.in, piece, sizeof piece)) > 0) {
        BIO_write(SSL_get_rbio(tls->ssl), piece, size);
    }
    while ((size = SSL_read(tls->ssl, piece, sizeof piece)) > 0) { evbuffer_add(plain.in, piece, (size_t)size); }
    int state = SSL_get_error(tls->ssl, size);
    if (state != SSL_ERROR_WANT_READ) { return state != SSL_ERROR_ZERO_RETURN && explain(tls->ssl, error); }
    while (SSL_is_init_finished(tls->ssl) && (size = evbuffer_remove(plain.out, piece, sizeof piece)) > 0) {
        if (SSL_write(tls->ssl, piece, size) != size) { return explain(tls->ssl, error); }
    }
    while ((size = BIO_read(SSL_get_wbio(tls->ssl), piece, sizeof piece)) > 0) {
        evbuffer_add(wire.out, piece, (size_t)size);
    }
    return true;
}
