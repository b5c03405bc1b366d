#include "core/engines/outside/remote_engine.h"

#include "core/engines/outside/array_message.h"
#include "core/engines/outside/ssh_connection.h"

namespace ffti {
namespace {

class RemoteEngine final : public Engine {
public:
    explicit RemoteEngine(const EngineSpec& spec) : spec_(spec), connection_(SshConnection::to(spec)) {}

private:
    EngineStatus findStatus(const std::stop_token& stop) override {
        EngineStatus status;
        try {
            connection_->ask({"status", {{"engine", spec_.id}}}, stop, [&](const Message& reply) {
                status = {reply.number("available") != 0, reply.payload + ", on " + spec_.host};
            });
        } catch (const Error& error) {
            status = {false, error.what()};
        }
        return status;
    }

    EngineResult compute(const Transform& transform, const Array& input, const std::stop_token& stop) override {
        Message request = messageOf("run", input);
        request.fields["engine"] = spec_.id;
        addTransform(request, transform);
        EngineResult result;
        connection_->ask(request, stop, [&](const Message& reply) {
            result = {
                arrayIn(reply),
                {reply.number<double>("plan"), reply.number<double>("transfer"), reply.number<double>("transform")}};
            const bool isRightKind = result.values.isComplex() == isComplex(transform.outputType());
            if (result.values.shape() != transform.outputShape() || !isRightKind)
                throw Nonsense();
        });
        return result;
    }

    EngineSpec spec_;
    std::shared_ptr<SshConnection> connection_;
};

} // namespace

std::unique_ptr<Engine> makeRemoteEngine(const EngineSpec& spec) {
    return std::make_unique<RemoteEngine>(spec);
}

void requireHost(const EngineSpec& spec, const std::stop_token& stop) {
    // FFTW runs wherever the program does.
    EngineSpec plain = spec;
    plain.id = engines::fftw.id;
    if (const EngineStatus status = engine(plain).status(stop); !status.available)
        throw Error("{}", status.detail);
}

} // namespace ffti
