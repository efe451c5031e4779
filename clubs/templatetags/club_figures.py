from django import template

from clubs.display import tabs, words

register = template.Library()
register.filter(words.points)
register.filter(words.signed)
register.filter(words.day)
register.filter(words.knockouts)
register.filter(tabs.tab_of)
