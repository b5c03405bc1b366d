#include "ui/export/plot_settings_bar.h"

#include "ui/session/session.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/view_choices.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace ffti {
namespace {

template <typename Value>
QWidget* createChoice(Session& session, const ViewChoice<Value>& setting) {
    auto* choice = new Choice("export" + setting.name, QString(setting.title).remove('&'));
    for (const auto& [text, value] : setting.entries)
        choice->addItem(text);
    choice->onChosen([&session, setting](int index) {
        session.changeView([&](ViewState& view) { view.*setting.member = setting.entries.at(index).second; });
    });
    const auto follow = [&session, setting, choice] {
        for (int index = 0; index < choice->count(); ++index)
            if (setting.entries[index].second == session.view().*setting.member)
                choice->setCurrentIndex(index);
    };
    QObject::connect(&session, &Session::viewChanged, choice, follow);
    follow();
    return choice;
}

QWidget* createSwitch(Session& session, const char* name, const char* text, const char* tip, bool ViewState::*member) {
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    box->setToolTip(tip);
    QObject::connect(box, &QCheckBox::clicked, box,
                     [&session, member](bool on) { session.changeView([&](ViewState& view) { view.*member = on; }); });
    const auto follow = [&session, member, box] { box->setChecked(session.view().*member); };
    QObject::connect(&session, &Session::viewChanged, box, follow);
    follow();
    return box;
}

} // namespace

QLayout* createPlotSettingsBar(Session& session) {
    auto* row = new QHBoxLayout;
    row->addWidget(createChoice(session, colourMapChoice()), 1);
    row->addWidget(createChoice(session, aspectChoice()), 1);
    row->addWidget(createChoice(session, reductionChoice()), 1);
    row->addWidget(
        createSwitch(session, "exportOverlay", "Overlay", "On lines, A and B in one plot", &ViewState::overlay));
    row->addWidget(
        createSwitch(session, "exportLogX", "Log x", "On lines, a logarithmic frequency axis", &ViewState::logX));
    return row;
}

} // namespace ffti
