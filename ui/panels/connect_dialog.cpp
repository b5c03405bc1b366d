#include "ui/panels/connect_dialog.h"

#include "core/engines/outside/remote_engine.h"
#include "ui/session/session.h"
#include "ui/widgets/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSettings>

namespace ffti {
namespace {

using HostStatuses = std::vector<std::pair<EngineSpec, EngineStatus>>;

class ConnectDialog final : public QDialog {
public:
    ConnectDialog(Session& session, QWidget& parent) : QDialog(&parent), session_(session) {
        setObjectName("connectDialog");
        setWindowTitle("Connect to another machine");
        setAttribute(Qt::WA_DeleteOnClose);
        setMinimumWidth(32 * fontMetrics().height());
        auto* form = new QFormLayout;
        host_ = addField(*form, "Host", "host", "gpu-server, or user@host");
        program_ = addField(*form, "Remote program", "remoteProgram", "fft-inspector");
        message_->setText("Your own ssh starts FFT Inspector there, with your keys and your ~/.ssh/config.");
        message_->setAlignment(Qt::AlignTop);
        message_->setMinimumHeight(4 * fontMetrics().height());
        message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        start_ = buttons->button(QDialogButtonBox::Ok);
        start_->setText("Connect");
        start_->setObjectName("connectNow");
        connect(buttons, &QDialogButtonBox::accepted, this, &ConnectDialog::start);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(this, &QDialog::rejected, &login_, &Background::cancel);
        auto* whole = new QVBoxLayout(this);
        whole->addLayout(form);
        whole->addWidget(message_, 1);
        whole->addWidget(buttons);
    }

private:
    static QLineEdit* addField(QFormLayout& form, const QString& label, const QString& name, const QString& ifEmpty) {
        auto* field = new QLineEdit(QSettings().value("connect/" + name).toString());
        field->setObjectName(name);
        field->setPlaceholderText(ifEmpty);
        form.addRow(label, field);
        return field;
    }

    void start() {
        const EngineSpec where{.host = host_->text().trimmed().toStdString(),
                               .options = {.program = program_->text().trimmed().toStdString()}};
        if (where.host.empty())
            return message_->setText("Give a host, as you would to ssh.");
        start_->setEnabled(false);
        message_->setText(QString("Connecting to %1…").arg(QString::fromStdString(where.host)));
        const auto logIn = [this, where](const Background::Job& job) {
            requireHost(where, job.stop);
            HostStatuses statuses;
            for (const EngineSpec& builtIn : builtInEngines()) {
                EngineSpec there = where;
                there.id = builtIn.id;
                statuses.emplace_back(there, engine(there).status(job.stop));
            }
            return
                [this, statuses, best = acceleratedEngine(where, job.stop).value_or(where)] { finish(statuses, best); };
        };
        login_.run(logIn, [this](const QString& problem) {
            start_->setEnabled(true);
            message_->setText(QString("Not connected: %1.").arg(problem));
        });
    }

    void finish(const HostStatuses& statuses, const EngineSpec& best) {
        for (const QLineEdit* field : {host_, program_})
            QSettings().setValue("connect/" + field->objectName(), field->text());
        std::string notice = "Connected to " + best.host + '.';
        for (const auto& [spec, status] : statuses) {
            session_.acceptStatus(spec, status);
            session_.addEngine(spec);
            if (!status.available)
                notice += fmt::format(" {} is off: {}.", titleOf({spec.id}), status.detail);
        }
        // A result that the user brought isn't pushed aside.
        if (session_.experiment().b.engine() != nullptr)
            session_.edit("Change side B", [&](Experiment& experiment) { experiment.b.source = best; });
        session_.notify(QString::fromStdString(notice));
        accept();
    }

    Session& session_;
    QLineEdit* host_ = nullptr;
    QLineEdit* program_ = nullptr;
    QLabel* message_ = plainLabel("connectMessage");
    QPushButton* start_ = nullptr;
    Background login_{Background::Policy::NewestOnly};
};

} // namespace

void askToConnect(Session& session, QWidget& parent) {
    (new ConnectDialog(session, parent))->open();
}

} // namespace ffti
